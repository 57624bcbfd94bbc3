package dev.zkspark.cli;

import dev.zkspark.api.FftOptions;
import dev.zkspark.api.JobStats;
import dev.zkspark.api.Output;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.executor.Cluster;
import dev.zkspark.job.bench.FftTable;
import dev.zkspark.job.bench.Timing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fft-job", description = "Times the whole fft job, from Parquet to Parquet.")
final class BenchFftJobCommand extends CurveCommand {
  private static final String NAME = "fft-job";

  @Option(
      names = "--log-size",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "Make a table of 2^N rows, in uncompressed Parquet.")
  private List<Integer> logSizes;

  @Mixin private BenchOptions bench;
  @Mixin private ScratchOption scratch;
  @Mixin private FftJobOptions job;

  @Override
  Job prepare() {
    bench.check(logSizes, curve().scalars().maxLogSize());
    FftOptions options = job.builder(bench.givenGroup()).build();
    return () -> run(options);
  }

  private Report run(FftOptions options) throws IOException {
    ZkSpark zk = zkSpark();
    // This cluster is silent, or it would repeat what the timed job says about its device.
    Cluster cluster = cluster(ignored -> {});

    for (int logSize : logSizes) {
      List<JobStats> runs = new ArrayList<>();
      Timing timing;
      try (ScratchOption.Folder folder = scratch.create(spark(), this::say)) {
        FftTable input = new FftTable(bench.kindOn(curve()), logSize, folder.table());
        input.generate(cluster);
        timing = Timing.ofChecked(bench.runs(), () -> timeOnce(zk, cluster, input, options, runs));
      }
      bench.report().count(runs.get(runs.size() - 1));
      say(BenchOptions.progress(NAME, logSize, timing));
      Map<String, @Nullable Object> result = bench.add(NAME, logSize, timing);
      result.put("verify", job.verify());
    }
    return bench.report();
  }

  private Timing.Run timeOnce(
      ZkSpark zk, Cluster cluster, FftTable input, FftOptions options, List<JobStats> runs) {
    try (ScratchOption.Folder folder = scratch.create(spark(), ignored -> {})) {
      long start = System.nanoTime();
      runs.add(
          zk.fft(Table.parquet(input.path()), Output.parquet(folder.table()), options).stats());
      long nanos = System.nanoTime() - start;
      return Timing.Run.of(nanos, input.hasTransformAt(cluster, folder.table()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
