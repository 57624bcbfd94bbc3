package dev.zkspark.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The wall-clock times of repeated runs, each of which gave the expected result. */
public record Timing(Duration median, Duration fastest, Duration slowest) implements Serializable {
  private static final int MIN_WARM_UPS = 2;

  /** Short runs need many warm-ups before the JIT compiler and the GPU's clocks settle. */
  private static final Duration MIN_WARM_UP_TIME = Duration.ofMillis(500);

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
    return summary(nanos);
  }

  /**
   * For runs that time themselves, in nanoseconds, and throw if their result is wrong. It warms up,
   * then takes {@code runs} runs, or more if they are short.
   */
  public static Timing ofChecked(int runs, LongSupplier run) {
    repeat(1, run);
    return summary(repeat(runs, run));
  }

  /** Repeats {@code run}, untimed, for as long as a warm-up takes. */
  static void warmUp(Runnable run) {
    repeat(
        1,
        () -> {
          run.run();
          return 0;
        });
  }

  private static long[] repeat(int runs, LongSupplier run) {
    LongStream.Builder nanos = LongStream.builder();
    long start = System.nanoTime();
    for (int done = 0;
        done < runs || System.nanoTime() - start < MIN_WARM_UP_TIME.toNanos();
        done++) {
      nanos.add(run.getAsLong());
    }
    return nanos.build().toArray();
  }

  private static Timing summary(long[] nanos) {
    int runs = nanos.length;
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
