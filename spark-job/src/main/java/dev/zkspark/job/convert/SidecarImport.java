package dev.zkspark.job.convert;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.formats.sidecars.Sidecar;
import dev.zkspark.formats.sidecars.SidecarFile;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Imports a file of sidecars, or a tree of them, as a table with one blob a row. After a {@link
 * SidecarSurvey}, blobs go straight to the table, and data columns through a {@link ColumnJoin}.
 */
public final class SidecarImport {
  /** Bounds what a retry repeats, and the size of a part. */
  private static final long MOST_TASK_BYTES = 1 << 29;

  private final Cluster cluster;
  private final BlobTree tree;
  private final SidecarSurvey survey;
  private final List<SidecarField> fields;

  private SidecarImport(Cluster cluster, BlobTree tree, SidecarSurvey survey) {
    this.cluster = cluster;
    this.tree = tree;
    this.survey = survey;
    Set<SidecarField> found = survey.content().fields();
    // Even a table without rows should suit the jobs that read blobs.
    this.fields = found.isEmpty() ? List.of(SidecarField.BLOB) : found.stream().sorted().toList();
  }

  /** Writes the table and commits it. Without {@code rejects}, a bad file ends the job. */
  public static Imported run(
      Cluster cluster, FileStatus input, StagedOutput output, @Nullable StagedOutput rejects) {
    BlobTree tree = BlobTree.of(cluster, input, output.parts());
    BlobTree.Found found = tree.search(cluster, SidecarFile::isNamed, "file of sidecars");
    PartFiles aside = rejects == null ? null : rejects.parts();
    SidecarSurvey survey = SidecarSurvey.run(cluster, tree, found, aside);
    SidecarImport job = new SidecarImport(cluster, tree, survey);
    // Columns can still contradict each other, which is better learnt before the blobs are copied.
    Written joined = job.joinColumns(aside);
    Written all = Written.all(List.of(survey.rejects(), job.copyBlobs(), joined));
    return (all.parts().isEmpty() ? all.plus(job.emptyPart()) : all)
        .commit(found, Map.of("empty", survey.empty()), output, rejects);
  }

  private Written copyBlobs() {
    long blobs = survey.content().blobs();
    if (blobs == 0) {
      return Written.NONE;
    }
    // Local copies keep this object, which is not serializable, out of the tasks.
    BlobTree files = tree;
    List<SidecarField> schema = fields;
    try (Progress progress = cluster.progress("import", blobs)) {
      LongAccumulator done = progress.rows();
      return Written.all(
          Tasks.collect(
              "import blobs",
              shares(survey.blobFiles(), blobs * Blobs.BYTES),
              own -> copy(files, schema, own.next(), done)));
    }
  }

  private static Written copy(
      BlobTree tree,
      List<SidecarField> fields,
      List<Batch<SidecarSurvey.Source>> batches,
      LongAccumulator progress) {
    try (SidecarCursor cursor = new SidecarCursor(tree.storage(), batches);
        SidecarWriter writer = new SidecarWriter(tree.parts(), fields)) {
      Class<Sidecar.Blob> kind = Sidecar.Blob.class;
      for (Sidecar.Blob blob = cursor.next(kind); blob != null; blob = cursor.next(kind)) {
        writer.write(cursor.name(), SidecarField.row(blob));
        progress.add(1);
      }
      return writer.finish();
    }
  }

  private Written joinColumns(@Nullable PartFiles aside) {
    long cells = survey.content().cells();
    if (cells == 0) {
      return Written.NONE;
    }
    BlobTree files = tree;
    List<SidecarField> schema = fields;
    long bytes = cells * Blobs.CELL_BYTES;
    // A cell counts when it is sent, and again when it is written.
    try (Progress progress = cluster.progress("join columns", 2 * cells)) {
      LongAccumulator done = progress.rows();
      return Written.all(
          Tasks.collect(
              "join columns",
              ColumnJoin.shuffle(
                  tree.storage(), shares(survey.columnFiles(), bytes), tasks(bytes), done),
              sorted -> ColumnJoin.write(files, schema, sorted, aside, done)));
    }
  }

  private Written emptyPart() {
    try (SidecarWriter writer = new SidecarWriter(tree.parts(), fields)) {
      return writer.finish();
    }
  }

  private JavaRDD<? extends List<Batch<SidecarSurvey.Source>>> shares(
      List<Batch<SidecarSurvey.Source>> batches, long bytes) {
    return Tasks.distribute(cluster.spark(), Batch.split(batches, tasks(bytes)));
  }

  private int tasks(long bytes) {
    return Math.max(cluster.slots(), (int) (bytes / MOST_TASK_BYTES) + 1);
  }
}
