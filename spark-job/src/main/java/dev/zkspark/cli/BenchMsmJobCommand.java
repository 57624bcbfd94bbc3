package dev.zkspark.cli;

import dev.zkspark.api.JobStats;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.MsmResult;
import dev.zkspark.api.Output;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.job.bench.Timing;
import dev.zkspark.job.generate.GenerateJob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "msm-job", description = "Times the whole msm job, which reads its table anew.")
final class BenchMsmJobCommand extends CurveCommand {
  private static final String NAME = "msm-job";

  @Option(
      names = "--log-size",
      split = ",",
      paramLabel = "N",
      description = "Make a table of 2^N rows, in uncompressed Parquet.")
  private List<Integer> logSizes = new ArrayList<>();

  @Option(names = "--input", paramLabel = "TABLE", description = "Time this table instead.")
  private @Nullable String input;

  @Option(names = "--expect", paramLabel = "0x...", description = "The MSM of --input.")
  private @Nullable String expected;

  @Mixin private BenchOptions bench;
  @Mixin private ScratchOption scratch;
  @Mixin private TuningOptions tuning;

  @Override
  Job prepare() {
    bench.check(logSizes, log2(GenerateJob.MAX_ROWS));
    require(logSizes.isEmpty() != (input == null), "give either --log-size or --input");
    require((input == null) == (expected == null), "--input and --expect go together");
    MsmOptions options = tuning.builder(bench.group()).build();
    if (input == null || expected == null) {
      return () -> timeGenerated(zkSpark(), options);
    }
    Table table = TableOptions.table(input);
    String sum = expected.toLowerCase(Locale.ROOT);
    require(sum.matches("0x\\p{XDigit}+"), "--expect takes a result as msm prints it");
    return () -> {
      time(zkSpark(), table, options, sum);
      return bench.report();
    };
  }

  @Override
  List<String> paths() {
    return Stream.ofNullable(input).toList();
  }

  private Report timeGenerated(ZkSpark zk, MsmOptions options) throws IOException {
    for (int logSize : logSizes) {
      try (ScratchOption.Folder folder = scratch.create(spark(), this::say)) {
        MsmResult known =
            zk.generate(bench.group(), 1L << logSize, 0, Output.parquet(folder.table()));
        time(zk, Table.parquet(folder.table()), options, known.hex());
      }
    }
    return bench.report();
  }

  private void time(ZkSpark zk, Table table, MsmOptions options, String sum) {
    List<JobStats> runs = new ArrayList<>();
    Timing timing =
        Timing.of(
            bench.runs(),
            sum,
            () -> {
              MsmResult result = zk.msm(table, options);
              runs.add(result.stats());
              return result.hex();
            });
    JobStats last = runs.get(runs.size() - 1);
    bench.report().count(last);
    say(BenchOptions.progress(NAME, log2(last.rows()), timing));
    Map<String, @Nullable Object> result = bench.add(NAME, log2(last.rows()), timing);
    result.put("check", Report.label(tuning.check()));
  }

  /** The base-2 logarithm, rounded down, or 0 for no rows. */
  private static int log2(long rows) {
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(rows | 1);
  }
}
