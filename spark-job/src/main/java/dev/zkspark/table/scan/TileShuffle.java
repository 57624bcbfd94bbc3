package dev.zkspark.table.scan;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.CheckedShuffle;
import dev.zkspark.spark.Origin;
import dev.zkspark.spark.Packed;
import dev.zkspark.spark.Refusal;
import dev.zkspark.spark.Stages;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;

/**
 * Shuffles rows by index: sends a fixed number of bytes for each row to every range of positions
 * that contains the row's index.
 *
 * <p>Positions fall into tiles of 2^16. A shuffled record is a block: the rows of one batch that
 * fall in one tile, each as its place in the tile and its bytes. Its key is the range and then the
 * tile, so that Spark's sort, which can spill, hands each range its {@link Tiles} in order.
 *
 * <p>A sender's {@link Refusal} goes to every range, under a negative tile number. Refusals thus
 * sort before all rows, and among themselves in the storage order of their senders' rows.
 */
final class TileShuffle {
  static final int TILE_BITS = Character.SIZE;
  static final int TILE_ROWS = 1 << TILE_BITS;

  /** Every running task holds a batch twice, on heap that Spark does not count, so it is small. */
  private static final int FEWEST_BATCH_ROWS = 1 << 15;

  /** A large table's batches grow, to keep its blocks from shrinking to a row or two. */
  private static final int MOST_BATCH_ROWS = 1 << 17;

  private static final int BLOCK_ROWS = 1 << 6;
  private static final int RANGE_SHIFT = 40;
  private static final long FIRST_TILE = 1L << (RANGE_SHIFT - 1);

  private TileShuffle() {}

  /** The bytes that the shuffle carries for each row. */
  interface Cargo extends Serializable {
    int rowBytes();

    /** Reads the cursor's next rows, the first of which is {@code firstRow} in storage. */
    Batch load(RowCursor cursor, long firstRow, int rows);
  }

  /** Rows that a {@link Cargo} has read. */
  interface Batch {
    void copy(int row, byte[] block, int at);
  }

  /** One partition for each range, holding that range's {@link Tiles}. */
  static JavaRDD<Tiles> deal(Rows stored, Cargo cargo, List<RowRange> ranges) {
    long total = stored.count();
    byte[] destinations = Packed.pack(ranges.toArray(RowRange[]::new));
    JavaPairRDD<Long, byte[]> sorted =
        Stages.named(
                "deal rows by index",
                stored.spark().sc(),
                () ->
                    stored
                        .forTasks()
                        .flatMapToPair(
                            slice ->
                                send(
                                    slice, total, cargo, (RowRange[]) Packed.unpack(destinations))))
            .repartitionAndSortWithinPartitions(new ByRange(ranges.size()));
    return CheckedShuffle.of(sorted, CheckedShuffle.LONGS, CheckedShuffle.ARRAYS)
        .mapPartitions(blocks -> List.of(new Tiles(blocks, cargo.rowBytes())).iterator());
  }

  private static Iterator<Tuple2<Long, byte[]>> send(
      Slice slice, long total, Cargo cargo, RowRange[] ranges) {
    long refusalTile = (long) Integer.MIN_VALUE + TaskContext.getPartitionId();
    return Refusal.ending(
        () -> new Sender(slice, total, cargo, ranges),
        refusal ->
            IntStream.range(0, ranges.length)
                .mapToObj(range -> new Tuple2<>(key(range, refusalTile), refusal))
                .iterator());
  }

  private static long key(int range, long tile) {
    return ((long) range << RANGE_SHIFT) + FIRST_TILE + tile;
  }

  static long tileOfKey(long key) {
    return (key & ((1L << RANGE_SHIFT) - 1)) - FIRST_TILE;
  }

  private static final class ByRange extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final int ranges;

    ByRange(int ranges) {
      this.ranges = ranges;
    }

    @Override
    public int numPartitions() {
      return ranges;
    }

    @Override
    public int getPartition(Object key) {
      return (int) ((Long) key >>> RANGE_SHIFT);
    }
  }

  /** Makes one slice's blocks, a batch at a time. */
  private static final class Sender implements Iterator<Tuple2<Long, byte[]>> {
    private final RowRange rows;
    private final long total;
    private final Cargo cargo;
    private final RowRange[] ranges;
    private final RowCursor cursor;
    private long nextRow;
    private Iterator<Tuple2<Long, byte[]>> ready = Collections.emptyIterator();

    Sender(Slice slice, long total, Cargo cargo, RowRange[] ranges) {
      this.rows = slice.range();
      this.total = total;
      this.cargo = cargo;
      this.ranges = ranges;
      this.cursor = slice.open();
      this.nextRow = rows.start();
      TaskCompletionListener closer = task -> cursor.close();
      TaskContext.get().addTaskCompletionListener(closer);
    }

    @Override
    public boolean hasNext() {
      while (!ready.hasNext() && nextRow < rows.end()) {
        ready = Collections.emptyIterator(); // Frees the last batch before the next is read.
        ready = nextBatch().iterator();
      }
      return ready.hasNext();
    }

    @Override
    public Tuple2<Long, byte[]> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return ready.next();
    }

    private List<Tuple2<Long, byte[]>> nextBatch() {
      long wanted = Math.max(FEWEST_BATCH_ROWS, BLOCK_ROWS * (total >>> TILE_BITS));
      int count = (int) Math.min(Math.min(wanted, MOST_BATCH_ROWS), rows.end() - nextRow);
      long[] indexes = new long[count];
      cursor.readIndexes(indexes, count);
      int[] sizes = rowsByTile(indexes);
      byte[][] byTile = blocks(indexes, sizes, cargo.load(cursor, nextRow, count));
      nextRow += count;
      List<Tuple2<Long, byte[]>> blocks = new ArrayList<>();
      for (int range = 0; range < ranges.length; range++) {
        long end = ranges[range].end();
        for (long tile = ranges[range].start() >>> TILE_BITS; tile << TILE_BITS < end; tile++) {
          if (sizes[(int) tile] > 0) {
            blocks.add(new Tuple2<>(key(range, tile), byTile[(int) tile]));
          }
        }
      }
      return blocks;
    }

    /** How many of the indexes fall in each tile of the table. */
    private int[] rowsByTile(long[] indexes) {
      int[] sizes = new int[Math.toIntExact((total >>> TILE_BITS) + 1)];
      for (int i = 0; i < indexes.length; i++) {
        if (indexes[i] >= total) {
          String cause =
              "index " + indexes[i] + " is out of range, since the table has " + total + " rows";
          Origin origin = cursor.origin(Role.INDEX, nextRow - rows.start() + i);
          throw new BadInputException(BadInput.at(origin, cause).withHint(PermutationCheck.HINT));
        }
        sizes[(int) (indexes[i] >>> TILE_BITS)]++;
      }
      return sizes;
    }

    /** A counting sort of the rows into one block for each tile, or null for a tile with none. */
    private byte[][] blocks(long[] indexes, int[] sizes, Batch batch) {
      int width = cargo.rowBytes();
      byte[][] blocks = new byte[sizes.length][];
      int[] ends = new int[sizes.length];
      for (int row = 0; row < indexes.length; row++) {
        int tile = (int) (indexes[row] >>> TILE_BITS);
        int at = ends[tile];
        if (at == 0) {
          blocks[tile] = new byte[sizes[tile] * (Character.BYTES + width)];
        }
        blocks[tile][at] = (byte) (indexes[row] >>> Byte.SIZE);
        blocks[tile][at + 1] = (byte) indexes[row];
        batch.copy(row, blocks[tile], at + Character.BYTES);
        ends[tile] += Character.BYTES + width;
      }
      return blocks;
    }
  }
}
