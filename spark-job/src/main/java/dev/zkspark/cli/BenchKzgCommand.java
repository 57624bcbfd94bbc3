package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.api.JobStats;
import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import dev.zkspark.api.KzgSetup;
import dev.zkspark.api.Output;
import dev.zkspark.api.Proofs;
import dev.zkspark.api.Table;
import dev.zkspark.executor.Cluster;
import dev.zkspark.job.bench.BlobTable;
import dev.zkspark.job.bench.Timing;
import dev.zkspark.job.kzg.KzgRole;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "kzg", description = "Times the whole kzg job, from Parquet to Parquet.")
final class BenchKzgCommand extends JobCommand {
  private static final String NAME = "kzg";
  private static final int MAX_LOG_BLOBS = 24;

  @Option(
      names = "--log-size",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "Make a table of 2^N random blobs, in uncompressed Parquet.")
  private List<Integer> logSizes;

  @Option(
      names = "--emit",
      paramLabel = "LIST",
      description = "Default: commitment,cell_proofs. Each further --emit is timed on its own.")
  private List<String> lists = List.of("commitment,cell_proofs");

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description = "Make the input here, and leave it: blobs-N, and insecure_setup.txt.")
  private @Nullable String keep;

  @Mixin private BenchOptions bench;
  @Mixin private ScratchOption scratch;

  @Override
  Job prepare() {
    bench.check(logSizes, MAX_LOG_BLOBS);
    require(bench.group() == Group.G1, "--group must be g1, where all proofs lie");
    List<KzgColumn[]> emits = lists.stream().map(list -> KzgColumns.parse("--emit", list)).toList();
    return () -> run(emits);
  }

  private Report run(List<KzgColumn[]> emits) throws IOException {
    Proofs proofs = zkSpark().proofs();
    // The job itself says which device it uses.
    Cluster cluster = cluster(ignored -> {});

    for (int logSize : logSizes) {
      try (ScratchOption.Folder folder = scratch.create(spark(), this::say)) {
        Path home = keep == null ? folder.path() : new Path(keep);
        BlobTable input = BlobTable.generate(cluster, new Path(home, "blobs-" + logSize), logSize);
        Path setupFile = new Path(home, "insecure_setup.txt");
        BlobTable.writeSetup(cluster, setupFile);
        try (KzgSetup setup = proofs.setup(setupFile.toString())) {
          for (KzgColumn[] emit : emits) {
            Trial trial = new Trial(cluster, proofs, setup, input, emit);
            Timing timing = Timing.ofChecked(bench.runs(), trial::timeOnce);
            bench.report().count(trial.stats.get(trial.stats.size() - 1));
            say(BenchOptions.progress(NAME, logSize, timing));
            addResult(logSize, emit, timing);
          }
        }
      }
    }
    return bench.report();
  }

  private void addResult(int logSize, KzgColumn[] emit, Timing timing) {
    Map<String, @Nullable Object> result = bench.add(NAME, logSize, timing);
    result.put("emit", Stream.of(emit).map(Report::label).collect(Collectors.joining(",")));
    double perSecond = (1L << logSize) * 1e9 / timing.median().toNanos();
    result.put("blobs_per_second", BigDecimal.valueOf(perSecond).setScale(1, RoundingMode.HALF_UP));
  }

  private final class Trial {
    final List<JobStats> stats = new ArrayList<>();
    private final Cluster cluster;
    private final Proofs proofs;
    private final KzgSetup setup;
    private final BlobTable input;
    private final KzgColumn[] emit;

    Trial(Cluster cluster, Proofs proofs, KzgSetup setup, BlobTable input, KzgColumn[] emit) {
      this.cluster = cluster;
      this.proofs = proofs;
      this.setup = setup;
      this.input = input;
      this.emit = emit;
    }

    Timing.Run timeOnce() {
      try (ScratchOption.Folder folder = scratch.create(spark(), ignored -> {})) {
        Table blobs = Table.parquet(input.path());
        KzgOptions options = KzgOptions.emit(emit).build();
        long start = System.nanoTime();
        stats.add(proofs.kzg(setup, blobs, Output.parquet(folder.table()), options).stats());
        long nanos = System.nanoTime() - start;
        List<KzgRole> products = Stream.of(emit).map(c -> KzgRole.valueOf(c.name())).toList();
        return new Timing.Run(nanos, input.wrongColumns(cluster, folder.table(), products));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
