package dev.zkspark.table.scan;

import static dev.zkspark.table.scan.TileShuffle.TILE_BITS;
import static dev.zkspark.table.scan.TileShuffle.TILE_ROWS;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Origin;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.KeyLayout;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Checks that n indexes are a permutation of 0..n-1: none is out of range or repeated. The error
 * names the first bad row in storage order, however the work was divided.
 */
final class PermutationCheck {
  static final String HINT =
      "indexes must count from 0, each once; for files, --index-column none uses their order";

  private static final long NO_ROW = Long.MAX_VALUE;

  private PermutationCheck() {}

  /** Two rows, numbered in storage order, with the same index. */
  private record Repeat(long index, long earlierRow, long row) implements Serializable {
    static final Repeat NONE = new Repeat(0, NO_ROW, NO_ROW);
  }

  static void run(Rows stored) {
    List<RowRange> ranges = stored.taskRanges();
    JavaRDD<Tiles> tiles = TileShuffle.deal(stored, new RowNumbers(), ranges);
    Repeat first =
        Tasks.collect(
                "check the index",
                Tasks.distribute(stored.spark(), ranges).zip(tiles),
                pairs -> {
                  Tuple2<RowRange, Tiles> pair = pairs.next();
                  return firstRepeat(pair._1(), pair._2());
                })
            .stream()
            .min(Comparator.comparingLong(Repeat::row))
            .orElseThrow();
    if (first.row() != NO_ROW) {
      Origin earlier = stored.indexOrigin(first.earlierRow());
      Broadcast<KeyLayout> layout = stored.columns().layout();
      String index =
          layout == null ? "index " + first.index() : layout.value().describe(first.index());
      String cause = index + " is repeated from row " + earlier.row() + " of " + earlier.file();
      throw new BadInputException(
          BadInput.at(stored.indexOrigin(first.row()), cause)
              .withHint(layout == null ? HINT : KeyLayout.HINT));
    }
  }

  private static Repeat firstRepeat(RowRange range, Tiles tiles) {
    Repeat first = Repeat.NONE;
    long[] lowest = new long[TILE_ROWS];
    long[] second = new long[TILE_ROWS];
    for (long tile = range.start() >>> TILE_BITS; tile << TILE_BITS < range.end(); tile++) {
      Arrays.fill(lowest, NO_ROW);
      Arrays.fill(second, NO_ROW);
      tiles.read(
          tile,
          (place, block, at) -> {
            long row = ByteBuffer.wrap(block).getLong(at);
            second[place] = Math.min(second[place], Math.max(lowest[place], row));
            lowest[place] = Math.min(lowest[place], row);
          });
      for (int place = 0; place < TILE_ROWS; place++) {
        if (second[place] < first.row()) {
          first = new Repeat((tile << TILE_BITS) + place, lowest[place], second[place]);
        }
      }
    }
    return first;
  }

  private static final class RowNumbers implements TileShuffle.Cargo {
    private static final long serialVersionUID = 1L;

    @Override
    public int rowBytes() {
      return Long.BYTES;
    }

    @Override
    public TileShuffle.Batch load(RowCursor cursor, long firstRow, int rows) {
      return (row, block, at) -> ByteBuffer.wrap(block).putLong(at, firstRow + row);
    }
  }
}
