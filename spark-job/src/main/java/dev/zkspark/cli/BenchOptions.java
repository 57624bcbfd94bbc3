package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.job.bench.Resident;
import dev.zkspark.job.bench.Timing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that all benchmarks have, and the fields that all their results have. */
final class BenchOptions {
  @Option(
      names = "--group",
      paramLabel = "g1|g2",
      description = "Default: g1 for an MSM, scalars for an FFT.")
  private @Nullable Group group;

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed runs, after the warm-up. Default: ${DEFAULT-VALUE}.")
  private int runs = 5;

  private final List<Map<String, @Nullable Object>> results = new ArrayList<>();
  private final Report report = new Report().with("results", results);

  /** The command's result, which lists all that has been added. */
  Report report() {
    return report;
  }

  Group group() {
    return Objects.requireNonNullElse(group, Group.G1);
  }

  @Nullable Group givenGroup() {
    return group;
  }

  /** The points' group, for work that is no part of the API. */
  dev.zkspark.curve.Group groupOn(Curve curve) {
    return group() == Group.G1 ? curve.g1() : curve.g2();
  }

  /** What an FFT transforms. */
  ElementKind kindOn(Curve curve) {
    return group == null ? new ElementKind.Scalars(curve) : new ElementKind.Points(groupOn(curve));
  }

  int runs() {
    return runs;
  }

  void check(Iterable<Integer> logSizes, int maxLogSize) {
    check(logSizes, 0, maxLogSize);
  }

  void check(Iterable<Integer> logSizes, int minLogSize, int maxLogSize) {
    JobCommand.require(runs >= 1, "--runs must be at least 1");
    for (int logSize : logSizes) {
      JobCommand.require(
          logSize >= minLogSize && logSize <= maxLogSize,
          "--log-size must be from " + minLogSize + " to " + maxLogSize);
    }
  }

  /**
   * Adds a result for the job that the report counted last. The caller may put more fields in it.
   */
  Map<String, @Nullable Object> add(String name, int logSize, Timing timing) {
    requireChecked(timing);
    Map<String, @Nullable Object> result = new LinkedHashMap<>();
    result.put("name", name);
    result.put("curve", report.curve());
    result.put("group", group == null ? null : Report.label(group));
    result.put("log_size", logSize);
    result.put("median_ms", Report.milliseconds(timing.median()));
    result.put("checked", timing.checked());
    result.put("min_ms", Report.milliseconds(timing.fastest()));
    result.put("max_ms", Report.milliseconds(timing.slowest()));
    results.add(result);
    return result;
  }

  /** Runs a benchmark on the device, and counts its work. */
  List<Timing> time(Resident benchmark, Curve curve, Cluster cluster) {
    Resident.Result timed = benchmark.run(cluster);
    report.count(curve, cluster.placement().device(), benchmark.rows(), timed.times());
    return timed.timings();
  }

  static String progress(String name, int logSize, Timing timing) {
    requireChecked(timing);
    return name + " at 2^" + logSize + ": " + Report.milliseconds(timing.median()) + " ms";
  }

  /** The time of a wrong answer is never shown. */
  private static void requireChecked(Timing timing) {
    if (!timing.checked()) {
      throw new IllegalStateException(
          "a benchmark's run did not give the expected " + String.join(", ", timing.wrong()));
    }
  }
}
