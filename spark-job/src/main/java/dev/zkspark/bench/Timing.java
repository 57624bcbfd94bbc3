package dev.zkspark.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Supplier;

/** The wall-clock times of repeated runs, each of which gave the expected result. */
public record Timing(Duration median, Duration fastest, Duration slowest) implements Serializable {
  private static final int MIN_WARM_UPS = 2;

  /** Short runs need many warm-ups before the JIT compiler and the GPU's clocks settle. */
  private static final Duration MIN_WARM_UP_TIME = Duration.ofMillis(200);

  /**
   * Warms up, then times {@code runs} runs.
   *
   * @throws IllegalStateException if any run gives another result than {@code expected}
   */
  public static <T> Timing of(int runs, T expected, Supplier<T> run) {
    long warmUpNanos = 0;
    for (int done = 0; done < MIN_WARM_UPS || warmUpNanos < MIN_WARM_UP_TIME.toNanos(); done++) {
      warmUpNanos += checkedNanos(expected, run);
    }
    long[] nanos = new long[runs];
    Arrays.setAll(nanos, each -> checkedNanos(expected, run));
    Arrays.sort(nanos);
    return new Timing(
        Duration.ofNanos((nanos[(runs - 1) / 2] + nanos[runs / 2]) / 2),
        Duration.ofNanos(nanos[0]),
        Duration.ofNanos(nanos[runs - 1]));
  }

  private static <T> long checkedNanos(T expected, Supplier<T> run) {
    long start = System.nanoTime();
    T result = run.get();
    long nanos = System.nanoTime() - start;
    if (!expected.equals(result)) {
      throw new IllegalStateException("a benchmark's run did not give the expected result");
    }
    return nanos;
  }
}
