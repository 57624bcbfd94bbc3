package dev.zkspark.executor;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;

/** Where progress is shown, and how often. */
public record ProgressView(Duration interval, Display display) {
  private static final double LEAST_SHARE_TO_PROJECT = 0.01;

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
                    "%s: %d%% after %d s%s",
                    work,
                    (int) (100 * share),
                    elapsed.toSeconds(),
                    timeLeft(share, elapsed))));
  }

  /**
   * ", about 20 s left", for work that goes on at its pace so far. Empty at the very start, when
   * the pace says little, and at the end.
   */
  public static String timeLeft(double share, Duration elapsed) {
    if (share < LEAST_SHARE_TO_PROJECT || share >= 1) {
      return "";
    }
    Duration left = Duration.ofMillis((long) (elapsed.toMillis() * (1 - share) / share));
    String hours = left.toHours() > 0 ? left.toHours() + " h " : "";
    return left.toMinutes() < 2
        ? ", about " + Math.max(1, left.toSeconds()) + " s left"
        : ", about " + hours + left.toMinutesPart() + " min left";
  }

  /** Whether a message is a line of progress from {@link #ofLines}. */
  public static boolean isProgress(String line) {
    return line.matches(".*: \\d+% after \\d+ s(, about .* left)?");
  }

  /** Reports progress as a fraction, often enough for a progress bar. */
  public static ProgressView ofShares(ObjDoubleConsumer<String> shares) {
    return new ProgressView(
        Duration.ofSeconds(1), (work, share, elapsed) -> shares.accept(work, share));
  }
}
