package dev.zkspark.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void onlyTerminalsAreWatched(@TempDir Path folder) throws IOException {
    Path log = Files.createFile(folder.resolve("log"));
    List<Boolean> watched = new ArrayList<>();
    for (String target : List.of("/dev/tty", "/dev/null", log.toString(), "pipe:[1]")) {
      Path descriptor = folder.resolve("fd" + watched.size());
      watched.add(ProgressBar.isTerminal(Files.createSymbolicLink(descriptor, Path.of(target))));
    }
    assertEquals(List.of(true, false, false, false), watched);
  }

  @Test
  void writesNothingIfNeverDrawn() {
    bar.erase();
    assertEquals("", written.toString());
  }
}
