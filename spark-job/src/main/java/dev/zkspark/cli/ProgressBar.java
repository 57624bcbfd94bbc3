package dev.zkspark.cli;

import dev.zkspark.executor.ProgressView;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** One line of a terminal, which is drawn again and again. */
final class ProgressBar {
  private static final int WIDTH = 30;

  /** Work that has taken this long is shown with the time left. */
  private static final Duration LONG_WORK = Duration.ofSeconds(5);

  private final PrintWriter terminal;
  private int drawn;
  private String shownWork = "";
  private double shownShare;
  private long start;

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
    if (!work.equals(shownWork) || share < shownShare) {
      shownWork = work;
      start = System.nanoTime();
    }
    shownShare = share;
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    String left = elapsed.compareTo(LONG_WORK) < 0 ? "" : ProgressView.timeLeft(share, elapsed);
    overwrite(String.format(Locale.ROOT, "%s [%s] %3d%%%s", work, bar, (int) (100 * share), left));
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
