package dev.zkspark.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Locale;

/** One line of a terminal, which is drawn again and again. */
final class ProgressBar {
  private static final int WIDTH = 30;

  private final PrintWriter terminal;
  private int drawn;

  ProgressBar(PrintWriter terminal) {
    this.terminal = terminal;
  }

  /** Whether a person is watching standard error, and not a file or a pipe. */
  static boolean isWanted() {
    return isTerminal(Path.of("/proc/self/fd/2"));
  }

  /** Java's own console tells only of standard input and output, which are often redirected. */
  static boolean isTerminal(Path descriptor) {
    try {
      return descriptor.toRealPath().toString().matches("/dev/(pts/|tty).*");
    } catch (IOException pipe) {
      return false;
    }
  }

  synchronized void draw(String work, double share) {
    int filled = (int) (WIDTH * share);
    String bar = "#".repeat(filled) + ".".repeat(WIDTH - filled);
    overwrite(String.format(Locale.ROOT, "%s [%s] %3d%%", work, bar, (int) (100 * share)));
  }

  /** Takes the bar away, and keeps it away while {@code print} runs. */
  synchronized void makeWayFor(Runnable print) {
    erase();
    print.run();
  }

  synchronized void erase() {
    if (drawn > 0) {
      overwrite("");
    }
  }

  /** Ends at the line's start, so that Spark's own warnings replace the bar too. */
  private void overwrite(String line) {
    terminal.print(line + " ".repeat(Math.max(0, drawn - line.length())) + "\r");
    terminal.flush();
    drawn = line.length();
  }
}
