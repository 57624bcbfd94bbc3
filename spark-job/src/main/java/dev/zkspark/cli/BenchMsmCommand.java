package dev.zkspark.cli;

import dev.zkspark.compute.BatchSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.executor.Cluster;
import dev.zkspark.job.bench.PointShape;
import dev.zkspark.job.bench.ResidentMsm;
import dev.zkspark.job.bench.ScalarShape;
import dev.zkspark.job.bench.Timing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "msm", description = "Times MSMs whose points and scalars are on the device.")
final class BenchMsmCommand extends CurveCommand {
  private static final int MAX_LOG_ROWS = 30;

  @Option(
      names = "--log-size",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "Each MSM has 2^N rows.")
  private List<Integer> logSizes;

  @Mixin private BenchOptions bench;

  @Option(
      names = "--scalars",
      split = ",",
      paramLabel = "KIND",
      defaultValue = "random",
      description = "random (the default), equal, ones (nine in ten are 1) or 64-bit.")
  private List<ScalarShape> scalarShapes;

  @Option(
      names = "--points",
      split = ",",
      paramLabel = "KIND",
      defaultValue = "distinct",
      description = "distinct (the default) or equal.")
  private List<PointShape> pointShapes;

  @Option(names = "--batch", paramLabel = "K", description = "K MSMs over the same points a run.")
  private int batch = 1;

  @Option(names = "--precompute", description = "Prepare the points as for very many MSMs.")
  private boolean precompute;

  @Override
  Job prepare() {
    require(
        batch >= 1 && batch <= BatchSpec.MAX_KEYS,
        "--batch must be from 1 to " + BatchSpec.MAX_KEYS);
    int batchBits = Integer.SIZE - Integer.numberOfLeadingZeros(batch - 1);
    bench.check(logSizes, MAX_LOG_ROWS - batchBits);
    return this::run;
  }

  private Report run() {
    Cluster cluster = cluster();
    Group group = bench.groupOn(curve());

    for (int logSize : logSizes) {
      for (PointShape points : pointShapes) {
        ResidentMsm msm =
            new ResidentMsm(
                group,
                1 << logSize,
                points,
                List.copyOf(scalarShapes),
                batch,
                precompute,
                bench.runs());
        List<Timing> timings = bench.time(msm, curve(), cluster);
        for (int each = 0; each < scalarShapes.size(); each++) {
          addResult(logSize, points, scalarShapes.get(each), timings.get(each));
        }
      }
    }
    return bench.report();
  }

  private void addResult(int logSize, PointShape points, ScalarShape scalars, Timing timing) {
    String variant = "msm of " + points + " points and " + scalars + " scalars";
    say(BenchOptions.progress(variant, logSize, timing));
    Map<String, @Nullable Object> result = bench.add("msm", logSize, timing);
    result.put("scalars", scalars.toString());
    result.put("points", points.toString());
    result.put("batch", batch);
    result.put("precompute", precompute);
  }
}
