package dev.zkspark.job.ceremony;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.spark.Threads;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * A contribution that has been staged and verified, but not yet published.
 *
 * @param file the new file up to its history
 * @param history the file's last section, which ends with the new record
 */
record Turn(Segment.Stored file, List<Segment> history, Summary summary) {
  /** Checks the input's history while a turn is staged, and publishes the turn if both succeed. */
  static Summary take(
      Cluster cluster,
      InputFile input,
      String out,
      boolean overwrite,
      Consumer<OverallProgress.Phase> requireHistory,
      BiFunction<StagedOutput, OverallProgress, Turn> stage) {
    try (StagedOutput output =
            StagedOutput.prepareFile(cluster.spark(), out, overwrite, List.of(input.asInput()));
        OverallProgress progress = new OverallProgress(cluster, "ceremony contribute")) {
      Turn turn =
          Threads.beside(
              () -> requireHistory.accept(progress.throughout()),
              () -> stage.apply(output, progress));
      output.confirmWith(input.storage()::confirmCopies);
      output.commitFile(turn.file(), turn.history(), cluster.spark().sc().longAccumulator());
      return turn.summary();
    }
  }
}
