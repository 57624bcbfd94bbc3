package dev.zkspark.job.convert;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.BlobFile;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.Key;
import dev.zkspark.table.output.PartWriter;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;

/** Imports one blob file, or a tree of them, as a table of {@code name} and {@code blob}. */
public final class BlobImport {
  /** Limits a task to about 512 MiB of blobs. */
  private static final int MOST_TASK_BATCHES = 4096 / BlobTree.BATCH_FILES;

  private BlobImport() {}

  /** Writes the table and commits it. */
  public static Imported run(Cluster cluster, FileStatus input, StagedOutput output) {
    Path path = input.getPath();
    String root = Storage.name(input.isDirectory() ? path : path.getParent());
    BlobTree tree =
        new BlobTree(
            Storage.of(cluster.spark(), path), StringUtils.stripEnd(root, "/"), output.parts());
    BlobTree.Found found = input.isDirectory() ? tree.search(cluster) : tree.only(path.getName());
    if (found.files() == 0) {
      throw new BadInputException(
          BadInput.inFile(Storage.name(path), "there is no .bin or .txt file here"));
    }
    int tasks = Math.max(cluster.slots(), found.batches().size() / MOST_TASK_BATCHES + 1);
    List<Written> written;
    try (Progress progress = cluster.progress("import", found.files())) {
      LongAccumulator rows = progress.rows();
      written =
          Tasks.collect(
              "import blobs",
              Tasks.distribute(cluster.spark(), BlobTree.split(found.batches(), tasks)),
              own -> write(tree, own.next(), rows));
    }
    output.commit(written.stream().map(Written::part).toList());
    return new Imported(
        Blobs.CURVE,
        Map.of("skipped", found.skipped()),
        Map.of(),
        Map.of("", found.files()),
        written.stream().map(Written::times).reduce(found.times(), TaskTimes::plus));
  }

  private record Written(Part part, TaskTimes times) implements Serializable {}

  private static Written write(
      BlobTree tree, List<BlobTree.Batch> batches, LongAccumulator progress) {
    TaskClock clock = new TaskClock();
    BlobFile reader = new BlobFile(tree.storage());
    List<ParquetColumn> columns =
        List.of(ParquetColumn.text("name"), ParquetColumn.binary("blob", Blobs.BYTES));
    try (PartWriter writer =
        new PartWriter(
            tree.parts(),
            TaskContext.getPartitionId(),
            columns,
            new ElementKind.Scalars(Blobs.CURVE))) {
      for (BlobTree.Batch batch : batches) {
        for (String name : tree.names(batch)) {
          ByteBuffer blob = reader.read(tree.root() + "/" + name);
          clock.didRead();
          writer.write(Key.of(name), 0, blob);
          clock.didWrite();
          progress.add(1);
        }
      }
      Part part = writer.finish();
      clock.didWrite();
      return new Written(part, clock.times());
    }
  }
}
