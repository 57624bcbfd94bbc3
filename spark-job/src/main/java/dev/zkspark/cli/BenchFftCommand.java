package dev.zkspark.cli;

import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.Cluster;
import dev.zkspark.job.bench.ResidentFft;
import dev.zkspark.job.bench.Timing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fft", description = "Times FFTs whose scalars or points are on the device.")
final class BenchFftCommand extends CurveCommand {
  private static final int MAX_LOG_ROWS = Integer.numberOfTrailingZeros(VectorSpec.MAX_ROWS);

  @Option(
      names = "--log-size",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "Each FFT has 2^N elements.")
  private List<Integer> logSizes;

  @Mixin private BenchOptions bench;

  @Option(names = "--batch", paramLabel = "K", description = "K FFTs side by side in a run.")
  private int batch = 1;

  @Override
  Job prepare() {
    require(
        batch >= 1 && batch <= VectorSpec.MAX_ROWS,
        "--batch must be from 1 to " + VectorSpec.MAX_ROWS);
    int batchBits = Integer.SIZE - Integer.numberOfLeadingZeros(batch - 1);
    bench.check(logSizes, Math.min(curve().scalars().maxLogSize(), MAX_LOG_ROWS - batchBits));
    return this::run;
  }

  private Report run() {
    Cluster cluster = cluster();

    for (int logSize : logSizes) {
      ResidentFft fft = new ResidentFft(bench.kindOn(curve()), logSize, batch, bench.runs());
      Timing timing = bench.time(fft, curve(), cluster).get(0);
      say(BenchOptions.progress("fft", logSize, timing));
      Map<String, @Nullable Object> result = bench.add("fft", logSize, timing);
      result.put("batch", batch);
    }
    return bench.report();
  }
}
