package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import dev.zkspark.api.KzgResult;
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
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A benchmark of whole kzg jobs over random blobs, under a setup whose tau it knows. */
abstract class BenchBlobsCommand extends JobCommand {
  private static final int MAX_LOG_BLOBS = 24;

  @Option(
      names = "--log-size",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "Make a table of 2^N random blobs, in uncompressed Parquet.")
  private List<Integer> logSizes;

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description = "Make the blobs here, and leave them: blobs-N, and insecure_setup.txt.")
  private @Nullable String keep;

  @Mixin private BenchOptions bench;

  @Mixin private ScratchOption scratch;

  /** Checks the benchmark's own options, and gives what it does with the blobs of each size. */
  abstract Consumer<Trials> trials();

  @Override
  final Job prepare() {
    bench.check(logSizes, MAX_LOG_BLOBS);
    require(bench.group() == Group.G1, "--group must be g1, where all proofs lie");
    Consumer<Trials> trials = trials();
    return () -> run(trials);
  }

  private Report run(Consumer<Trials> trials) throws IOException {
    Proofs proofs = zkSpark().proofs();
    // This cluster is silent, or it would repeat what the timed job says about its device.
    Cluster cluster = cluster(ignored -> {});
    for (int logSize : logSizes) {
      try (ScratchOption.Folder folder = scratch.create(spark(), this::say)) {
        Path home = keep == null ? folder.path() : new Path(keep);
        BlobTable blobs = BlobTable.generate(cluster, new Path(home, "blobs-" + logSize), logSize);
        Path setupFile = new Path(home, "insecure_setup.txt");
        BlobTable.writeSetup(cluster, setupFile);
        try (KzgSetup setup = proofs.setup(setupFile.toString())) {
          trials.accept(new Trials(cluster, proofs, setup, blobs, folder.path()));
        }
      }
    }
    return bench.report();
  }

  /** Runs and times jobs that start from one table of blobs. */
  final class Trials {
    final Cluster cluster;
    final BlobTable blobs;
    private final Proofs proofs;
    private final KzgSetup setup;
    private final Path folder;

    private Trials(Cluster cluster, Proofs proofs, KzgSetup setup, BlobTable blobs, Path folder) {
      this.cluster = cluster;
      this.proofs = proofs;
      this.setup = setup;
      this.blobs = blobs;
      this.folder = folder;
    }

    /** A place for a table, which lasts until the blobs go. */
    String table(String name) {
      return new Path(folder, name).toString();
    }

    /** A table of these columns of the blobs. */
    String prove(KzgColumn... columns) {
      String out = table("proved");
      proofs.kzg(
          setup,
          Table.parquet(blobs.path()),
          Output.parquet(out),
          KzgOptions.emit(columns).build());
      return out;
    }

    /** The names of those among these columns that are wrong in a job's output. */
    List<String> wrongColumns(String out, KzgColumn... columns) {
      return blobs.wrongColumns(
          cluster, out, Stream.of(columns).map(column -> KzgRole.valueOf(column.name())).toList());
    }

    /**
     * Times a job, and adds its result.
     *
     * @param check names what is wrong, given the output's path and the rejects'
     */
    Map<String, @Nullable Object> time(
        String name,
        String input,
        KzgOptions options,
        BiFunction<String, String, List<String>> check) {
      List<KzgResult> results = new ArrayList<>();
      Timing timing =
          Timing.ofChecked(bench.runs(), () -> timeOnce(input, options, check, results));
      int logSize = Long.numberOfTrailingZeros(blobs.rows());
      bench.report().count(results.get(results.size() - 1).stats(), blobs.rows());
      say(BenchOptions.progress(name, logSize, timing));
      Map<String, @Nullable Object> result = bench.add(name, logSize, timing);
      double perSecond = blobs.rows() * 1e9 / timing.median().toNanos();
      result.put(
          "blobs_per_second", BigDecimal.valueOf(perSecond).setScale(1, RoundingMode.HALF_UP));
      return result;
    }

    private Timing.Run timeOnce(
        String input,
        KzgOptions options,
        BiFunction<String, String, List<String>> check,
        List<KzgResult> results) {
      try (ScratchOption.Folder run = scratch.create(spark(), ignored -> {})) {
        String rejects = new Path(run.path(), "rejects").toString();
        long start = System.nanoTime();
        results.add(
            proofs.kzg(
                setup,
                Table.parquet(input),
                Output.parquet(run.table()),
                Output.parquet(rejects),
                options));
        return new Timing.Run(System.nanoTime() - start, check.apply(run.table(), rejects));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
