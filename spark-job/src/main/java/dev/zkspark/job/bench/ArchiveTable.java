package dev.zkspark.job.bench;

import dev.zkspark.executor.Cluster;
import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.Value;
import dev.zkspark.protocol.BlobRecovery;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.output.RowWriter;
import dev.zkspark.table.rows.RowReader;
import dev.zkspark.table.rows.RowSlices;
import dev.zkspark.table.rows.WholeRows;
import dev.zkspark.table.scan.ParquetTable;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of the benchmarks that verify and recover. Each is a copy of what {@code kzg} has made
 * of a {@link BlobTable}, with its last column damaged or thinned.
 */
public final class ArchiveTable {
  private static final long MOST_TASK_ROWS = 1 << 11;

  private ArchiveTable() {}

  /** Gives a row's new last column, from the elements of the old one. */
  private interface Edit extends Serializable {
    List<@Nullable ByteBuffer> apply(long index, List<@Nullable ByteBuffer> elements);
  }

  /**
   * Damages the cell proofs of one row in {@code oneIn}, or of none if that is 0. In turn, two
   * proofs change places, which only pairings show, and a bit flips, which leaves no point of G1.
   */
  public static void damage(Cluster cluster, String from, String to, int oneIn) {
    Edit damage =
        (index, proofs) -> {
          if (isDamaged(index, oneIn) && index / oneIn % 2 == 0) {
            Collections.swap(proofs, 0, Blobs.CELLS - 1);
          } else if (isDamaged(index, oneIn)) {
            Objects.requireNonNull(proofs.get(Blobs.CELLS - 1)).array()[Blobs.POINT_BYTES - 1] ^= 1;
          }
          return proofs;
        };
    copy(cluster, from, to, Blobs.POINT_BYTES, damage);
  }

  /** Whether exactly the rows that {@link #damage} chose among so many have been rejected. */
  public static boolean isSorted(
      Cluster cluster, String out, String rejects, long rows, int oneIn) {
    List<Long> found = new ArrayList<>();
    Tasks.collect(
            "check the rejects",
            Tasks.distribute(cluster.spark(), slices(cluster, rejects)),
            slice -> indexes(slice.next()))
        .forEach(indexes -> Collections.addAll(found, indexes));
    return found.equals(LongStream.range(0, rows).filter(i -> isDamaged(i, oneIn)).boxed().toList())
        && ParquetTable.open(cluster.spark(), out).rows() == rows - found.size();
  }

  /** Keeps 64 random cells in each row. */
  public static void halve(Cluster cluster, String from, String to) {
    Edit halve =
        (index, cells) -> {
          new Random(index)
              .ints(0, Blobs.CELLS)
              .distinct()
              .limit(Blobs.CELLS - BlobRecovery.FEWEST_CELLS)
              .forEach(cell -> cells.set(cell, null));
          return cells;
        };
    copy(cluster, from, to, Blobs.CELL_BYTES, halve);
  }

  private static boolean isDamaged(long index, int oneIn) {
    return oneIn > 0 && index % oneIn == 0;
  }

  private static void copy(Cluster cluster, String from, String to, int width, Edit edit) {
    try (StagedOutput output =
        StagedOutput.prepareFolder(cluster.spark(), "--scratch", to, false, List.of())) {
      PartFiles parts = output.parts();
      output.commit(
          Tasks.collect(
              "make an archive",
              Tasks.distribute(cluster.spark(), slices(cluster, from)),
              slice -> copy(slice.next(), parts, width, edit)));
    }
  }

  private static Part copy(WholeRows slice, PartFiles parts, int width, Edit edit) {
    List<ColumnType> columns = new ArrayList<>(slice.columns());
    int last = columns.size() - 1;
    columns.set(last, ColumnType.sparseList(columns.get(last).name(), width));
    try (RowReader reader = slice.open();
        RowWriter writer = new RowWriter(parts, TaskContext.getPartitionId(), columns)) {
      while (reader.hasNext()) {
        List<Value> row = reader.next();
        List<@Nullable ByteBuffer> elements = new ArrayList<>();
        row.get(last).primitives().forEach(element -> elements.add(ByteBuffer.wrap(element)));
        row.set(last, Value.sparseList(edit.apply(BlobTable.index(row), elements)));
        writer.write(List.of(row));
      }
      return writer.finish();
    }
  }

  private static Long[] indexes(WholeRows slice) {
    List<Long> indexes = new ArrayList<>();
    try (RowReader reader = slice.open()) {
      reader.forEachRemaining(row -> indexes.add(BlobTable.index(row)));
    }
    return indexes.toArray(Long[]::new);
  }

  private static List<WholeRows> slices(Cluster cluster, String table) {
    return RowSlices.of(ParquetTable.open(cluster.spark(), table), MOST_TASK_ROWS);
  }
}
