package dev.zkspark.job.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The wall-clock times of repeated runs.
 *
 * @param wrong the names of the results that any run, or any warm-up, got wrong
 */
public record Timing(Duration median, Duration fastest, Duration slowest, List<String> wrong)
    implements Serializable {
  private static final int MIN_WARM_UPS = 2;

  /**
   * Short runs need many warm-ups before the JIT compiler and the GPU's clocks settle. Tests, which
   * look only at results, set the property to 0.
   */
  private static final Duration MIN_WARM_UP_TIME =
      Duration.ofMillis(Long.getLong("zkspark.warmUpMillis", 500));

  /** One run's time, and the names of the results that its check found wrong. */
  public record Run(long nanos, List<String> wrong) {
    /** A run with a single result, which is right or wrong. */
    public static Run of(long nanos, boolean right) {
      return new Run(nanos, right ? List.of() : List.of("result"));
    }
  }

  /** Warms up, then times {@code runs} runs, and compares each result with {@code expected}. */
  public static <T> Timing of(int runs, T expected, Supplier<T> work) {
    Supplier<Run> run =
        () -> {
          long start = System.nanoTime();
          T result = work.get();
          return Run.of(System.nanoTime() - start, expected.equals(result));
        };
    List<Run> warmUps = repeat(MIN_WARM_UPS, run);
    return summary(warmUps, Stream.generate(run).limit(runs).toList());
  }

  /**
   * Warms up, then repeats a run that times and checks itself: {@code runs} times, or more if it is
   * short.
   */
  public static Timing ofChecked(int runs, Supplier<Run> run) {
    List<Run> warmUps = repeat(1, run);
    return summary(warmUps, repeat(runs, run));
  }

  /** Whether every run gave the expected results. */
  public boolean checked() {
    return wrong.isEmpty();
  }

  /** Repeats {@code run}, untimed, for as long as a warm-up takes. */
  static void warmUp(Runnable run) {
    long start = System.nanoTime();
    do {
      run.run();
    } while (isWarmingUp(start));
  }

  private static List<Run> repeat(int runs, Supplier<Run> run) {
    List<Run> done = new ArrayList<>();
    long start = System.nanoTime();
    while (done.size() < runs || isWarmingUp(start)) {
      done.add(run.get());
    }
    return done;
  }

  private static boolean isWarmingUp(long start) {
    return System.nanoTime() - start < MIN_WARM_UP_TIME.toNanos();
  }

  private static Timing summary(List<Run> warmUps, List<Run> timed) {
    long[] nanos = timed.stream().mapToLong(Run::nanos).sorted().toArray();
    int runs = nanos.length;
    return new Timing(
        Duration.ofNanos((nanos[(runs - 1) / 2] + nanos[runs / 2]) / 2),
        Duration.ofNanos(nanos[0]),
        Duration.ofNanos(nanos[runs - 1]),
        Stream.concat(warmUps.stream(), timed.stream())
            .flatMap(run -> run.wrong().stream())
            .distinct()
            .toList());
  }
}
