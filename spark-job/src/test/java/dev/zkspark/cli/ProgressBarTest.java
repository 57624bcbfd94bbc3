package dev.zkspark.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private final StringWriter written = new StringWriter();
  private final PrintWriter terminal = new PrintWriter(written);
  private final ProgressBar bar = new ProgressBar(terminal);

  /** What a terminal would show, where a carriage return goes back to the line's start. */
  private String screen() {
    StringBuilder line = new StringBuilder();
    for (String stroke : written.toString().split("\r")) {
      line.replace(0, stroke.length(), stroke);
    }
    return line.toString().stripTrailing();
  }

  @Test
  void eachBarReplacesTheLast() {
    bar.draw("generate", 1);
    bar.draw("msm", 0.2);
    assertEquals("msm [######........................]  20%", screen());
  }

  @Test
  void messageLeavesNothingOfTheBar() {
    bar.draw("msm", 0.5);
    bar.makeWayFor(() -> terminal.print("short"));
    assertEquals("short", screen());
  }

  @Test
  void writesNothingIfNeverDrawn() {
    bar.erase();
    assertEquals("", written.toString());
  }
}
