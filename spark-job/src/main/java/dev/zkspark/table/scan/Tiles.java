package dev.zkspark.table.scan;

import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Packed;
import dev.zkspark.spark.Tasks;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The blocks that one range receives from a {@link TileShuffle}, sorted by tile. */
final class Tiles {
  private final Iterator<Tuple2<Long, byte[]>> blocks;
  private final int rowBytes;
  private @Nullable Tuple2<Long, byte[]> ahead;

  /** Takes the rows of a tile, in no particular order. */
  interface RowSink {
    /** The row at {@code place} in the tile has its bytes at {@code at} in {@code block}. */
    void accept(int place, byte[] block, int at);
  }

  Tiles(Iterator<Tuple2<Long, byte[]>> blocks, int rowBytes) {
    this.blocks = blocks;
    this.rowBytes = rowBytes;
  }

  /**
   * Hands the rows of {@code tile} to {@code sink}, and returns their number. The range's tiles
   * must be read in order.
   *
   * @throws BadInputException if a sender met bad input
   */
  int read(long tile, RowSink sink) {
    Tasks.stopIfCancelled();
    int rows = 0;
    while (ahead != null || blocks.hasNext()) {
      Tuple2<Long, byte[]> next = ahead == null ? blocks.next() : ahead;
      long nextTile = TileShuffle.tileOfKey(next._1());
      if (nextTile < 0) {
        // Only a refusal has a negative tile, and unpacking one throws it.
        throw new IllegalStateException("no refusal: " + Packed.unpack(next._2()).getClass());
      }
      if (nextTile > tile) {
        ahead = next;
        break;
      }
      ahead = null;
      rows += unpack(next._2(), sink);
    }
    return rows;
  }

  /** The JIT compiles this loop sooner as a method of its own, which speeds up a short job. */
  private int unpack(byte[] block, RowSink sink) {
    int width = Character.BYTES + rowBytes;
    for (int at = 0; at < block.length; at += width) {
      int place = (char) (block[at] << Byte.SIZE | Byte.toUnsignedInt(block[at + 1]));
      sink.accept(place, block, at + Character.BYTES);
    }
    return block.length / width;
  }
}
