package dev.zkspark.job.convert;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.formats.BlobFile;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.Key;
import dev.zkspark.table.output.PartWriter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** Imports one blob file, or a tree of them, as a table of {@code name} and {@code blob}. */
public final class BlobImport {
  private BlobImport() {}

  /** Writes the table and commits it. Without {@code rejects}, a bad file ends the job. */
  public static Imported run(
      Cluster cluster, FileStatus input, StagedOutput output, @Nullable StagedOutput rejects) {
    BlobTree tree = BlobTree.of(cluster, input, output.parts());
    BlobTree.Found found = tree.search(cluster, BlobFile::isNamed, ".bin or .txt file");
    PartFiles aside = rejects == null ? null : rejects.parts();
    List<Written> written =
        found.read(
            cluster, "import", "import blobs", (own, files) -> write(tree, own, aside, files));
    return Written.all(written).commit(found, Map.of(), output, rejects);
  }

  private static Written write(
      BlobTree tree,
      List<Batch<String>> batches,
      @Nullable PartFiles aside,
      LongAccumulator progress) {
    TaskClock clock = new TaskClock();
    BlobFile reader = new BlobFile(tree.storage());
    List<ParquetColumn> columns =
        List.of(ParquetColumn.text("name"), ParquetColumn.binary("blob", Blobs.BYTES));
    long rows = 0;
    try (Rejects rejects = new Rejects(aside);
        PartWriter writer =
            new PartWriter(tree.parts(), 0, columns, new ElementKind.Scalars(Blobs.CURVE))) {
      for (Batch<String> batch : batches) {
        for (String name : batch.read()) {
          try {
            ByteBuffer blob = reader.read(tree.path(name));
            clock.didRead();
            writer.write(Key.of(name), 0, blob);
            clock.didWrite();
            rows++;
          } catch (BadInputException e) {
            rejects.add(name, e.problem());
          }
          progress.add(1);
        }
      }
      Part part = writer.finish();
      clock.didWrite();
      return Written.of(part, rows, clock.times()).plus(rejects.finish());
    }
  }
}
