package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.executor.Cluster;
import dev.zkspark.job.bench.ResidentFk20;
import dev.zkspark.job.bench.Timing;
import dev.zkspark.protocol.Fk20;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fk20", description = "Times FK20 on polynomials that are on the device.")
final class BenchFk20Command extends CurveCommand {
  /** The heap holds all proofs of a run, for the check. */
  private static final int MAX_LOG_PROOFS = 21;

  private static final int MAX_LOG_COEFFICIENTS = 30;

  @Option(
      names = "--log-size",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "Prove 2^N polynomials in a run.")
  private List<Integer> logSizes;

  @Option(
      names = "--coefficients",
      paramLabel = "N",
      description = "Of each polynomial. Default: ${DEFAULT-VALUE}.")
  private int coefficients = 4096;

  @Option(names = "--cell-size", paramLabel = "L", description = "Default: ${DEFAULT-VALUE}.")
  private int cellSize = 16;

  @Option(names = "--root", paramLabel = "7|5", description = "Default: ${DEFAULT-VALUE}.")
  private int root = 5;

  @Mixin private BenchOptions bench;

  @Override
  Job prepare() {
    require(root == 7 || root == 5, "--root must be 7 or 5");
    require(
        coefficients >= 2 && Integer.bitCount(coefficients) == 1,
        "--coefficients must be a power of two, from 2 up");
    require(
        cellSize >= 1 && cellSize < coefficients && Integer.bitCount(cellSize) == 1,
        "--cell-size must be a power of two below --coefficients");
    Fk20 fk20 =
        new Fk20(
            curve(),
            Integer.numberOfTrailingZeros(coefficients),
            Integer.numberOfTrailingZeros(cellSize),
            root);
    int logProofs = Integer.numberOfTrailingZeros(fk20.proofs());
    require(logProofs <= MAX_LOG_PROOFS, "--cell-size is too small for so many --coefficients");
    bench.check(
        logSizes, Math.min(MAX_LOG_PROOFS - logProofs, MAX_LOG_COEFFICIENTS - fk20.logSize()));
    require(bench.group() == Group.G1, "--group must be g1, where all proofs lie");
    return () -> run(fk20);
  }

  private Report run(Fk20 fk20) {
    Cluster cluster = cluster();

    for (int logSize : logSizes) {
      Timing timing =
          bench.time(new ResidentFk20(fk20, 1 << logSize, bench.runs()), curve(), cluster).get(0);
      say(BenchOptions.progress("fk20", logSize, timing));
      Map<String, @Nullable Object> result = bench.add("fk20", logSize, timing);
      result.put("coefficients", coefficients);
      result.put("cell_size", cellSize);
      result.put("root", root);
    }
    return bench.report();
  }
}
