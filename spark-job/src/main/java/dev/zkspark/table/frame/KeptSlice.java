package dev.zkspark.table.frame;

import dev.zkspark.parquet.Values;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Scala;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.Partition;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.RDDBlockId;
import org.jspecify.annotations.Nullable;

/** A slice of {@link KeptRows}: ranges of their partitions, which a task reads in turn. */
final class KeptSlice {
  private final String name;
  private final List<PartitionSlice> parts;
  private final RDD<byte[]> entries;
  private final TaskContext task;

  /** A slice of one partition. {@code rows} counts from the partition's start and is not empty. */
  record PartitionSlice(Partition partition, BlockChecksums checksums, RowRange rows)
      implements Serializable {}

  KeptSlice(String name, List<PartitionSlice> parts, RDD<byte[]> entries, TaskContext task) {
    this.name = name;
    this.parts = parts;
    this.entries = entries;
    this.task = task;
  }

  /**
   * Computes lost partitions again. That may need a back end's session, so call this before the
   * task opens its own.
   */
  void restore() {
    BlockManager blocks = SparkEnv.get().blockManager();
    for (Partition partition : parts.stream().map(PartitionSlice::partition).distinct().toList()) {
      BlockId id = new RDDBlockId(entries.id(), partition.index());
      if (entries.getStorageLevel().isValid()
          && blocks.getStatus(id).isEmpty()
          && !blocks.master().contains(id)) {
        Object unused = entries.iterator(partition, task);
      }
    }
  }

  /** Decodes each row from the values of its first {@code columns} columns. */
  <T> Iterator<T> read(int columns, Function<Values[], T> decoder) {
    Cursor cursor = new Cursor(0, columns);
    long rows = parts.stream().mapToLong(part -> part.rows().size()).sum();
    return Stream.generate(() -> decoder.apply(cursor.nextRow())).limit(rows).iterator();
  }

  /** Starts to read one column. */
  Cursor readOnly(int column) {
    return new Cursor(column, 1);
  }

  /** The one-row slice of a partition that holds {@code row}, counted from this slice's start. */
  PartitionSlice locate(long row) {
    long left = row;
    for (PartitionSlice part : parts) {
      if (left < part.rows().size()) {
        long own = part.rows().start() + left;
        return new PartitionSlice(part.partition(), part.checksums(), new RowRange(own, own + 1));
      }
      left -= part.rows().size();
    }
    throw new IndexOutOfBoundsException(row);
  }

  /** A slice of just one of this slice's rows. */
  KeptSlice only(long row) {
    return new KeptSlice(name, List.of(locate(row)), entries, task);
  }

  /** Reads some columns of the slice, a block at a time. */
  final class Cursor {
    private final int firstColumn;
    private final Values[] values;
    private final Iterator<PartitionSlice> later = parts.iterator();
    private Iterator<byte[]> blocks = Collections.emptyIterator();
    private @Nullable PartitionSlice part;
    private int nextBlock;
    private long row;
    private long blockEnd;

    private Cursor(int firstColumn, int columns) {
      this.firstColumn = firstColumn;
      this.values = new Values[columns];
    }

    /**
     * Makes from 1 to {@code limit} more rows ready, and returns how many. The caller must take
     * exactly that many of each column's {@link #values}.
     *
     * @throws BadInputException if the rows differ from when they were first computed
     */
    int advance(int limit) {
      if (part == null || row == part.rows().end()) {
        part = later.next();
        blocks = Scala.toJava(entries.iterator(part.partition(), task));
        row = part.rows().start();
        nextBlock = 0;
        blockEnd = row;
      }
      if (row == blockEnd) {
        load(part);
      }
      int count = (int) Math.min(limit, blockEnd - row);
      row += count;
      return count;
    }

    /** The values of the cursor's first column. */
    Values values() {
      return values[0];
    }

    /** Moves every column to its value in the next row. */
    Values[] nextRow() {
      advance(1);
      for (Values column : values) {
        column.next();
      }
      return values;
    }

    private void load(PartitionSlice from) {
      Tasks.stopIfCancelled();
      BlockChecksums checksums = from.checksums();
      byte[] block;
      do {
        block = blocks.next();
        requireUnchanged(Entries.report(block) == null);
      } while (checksums.start(++nextBlock) <= row);
      requireUnchanged(checksums.matches(nextBlock - 1, block));
      for (int column = 0; column < values.length; column++) {
        values[column] = RowBlock.column(block, firstColumn + column);
        for (long skipped = checksums.start(nextBlock - 1); skipped < row; skipped++) {
          values[column].next();
        }
      }
      blockEnd = Math.min(checksums.start(nextBlock), from.rows().end());
    }

    private void requireUnchanged(boolean unchanged) {
      if (!unchanged) {
        throw new BadInputException(
            BadInput.inFile(
                    name, "Spark no longer had its rows, and computing them again gave others")
                .withHint("run the job again, on an input that has been saved or checkpointed"));
      }
    }
  }
}
