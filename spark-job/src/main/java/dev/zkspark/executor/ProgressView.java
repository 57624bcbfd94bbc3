package dev.zkspark.executor;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;

/** Where progress is shown, and how often. */
public record ProgressView(Duration interval, Display display) {
  /** Shows the latest progress to the user. */
  @FunctionalInterface
  public interface Display {
    /** {@code share} is the fraction of {@code work} that is done, from 0 to 1. */
    void show(String work, double share, Duration elapsed);
  }

  /** Reports progress as lines of text, seldom enough for a log. */
  public static ProgressView ofLines(Consumer<String> lines) {
    return new ProgressView(
        Duration.ofSeconds(10),
        (work, share, elapsed) ->
            lines.accept(
                String.format(
                    Locale.ROOT,
                    "%s: %d%% after %d s",
                    work,
                    (int) (100 * share),
                    elapsed.toSeconds())));
  }

  /** Whether a message is a line of progress from {@link #ofLines}. */
  public static boolean isProgress(String line) {
    return line.matches(".*: \\d+% after \\d+ s");
  }

  /** Reports progress as a fraction, often enough for a progress bar. */
  public static ProgressView ofShares(ObjDoubleConsumer<String> shares) {
    return new ProgressView(
        Duration.ofSeconds(1), (work, share, elapsed) -> shares.accept(work, share));
  }
}
