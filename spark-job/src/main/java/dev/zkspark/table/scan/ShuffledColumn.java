package dev.zkspark.table.scan;

import static dev.zkspark.table.scan.TileShuffle.TILE_BITS;
import static dev.zkspark.table.scan.TileShuffle.TILE_ROWS;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;

/** A range of points or scalars that has been shuffled, put in order one tile at a time. */
final class ShuffledColumn {
  private static final byte NO_ROW = -1;

  private final Tiles tiles;
  private final ColumnCargo cargo;
  private final long total;
  private final byte[] tags;
  private final byte[] slots;
  private long tileNumber = -1;
  private long position;

  /** One column's bytes in the shuffle: for each row, its layout's tag and then its slot. */
  record ColumnCargo(Role role, int slotBytes) implements TileShuffle.Cargo {
    @Override
    public int rowBytes() {
      return 1 + slotBytes;
    }

    @Override
    public TileShuffle.Batch load(RowCursor cursor, long firstRow, int rows) {
      if (role == Role.POINT) {
        EncodedColumn<PointLayout> points = EncodedColumn.onHeap(rows, slotBytes);
        cursor.readPoints(points, rows);
        return batch(points);
      }
      EncodedColumn<ScalarLayout> scalars = EncodedColumn.onHeap(rows, slotBytes);
      cursor.readScalars(scalars, rows);
      return batch(scalars);
    }

    private TileShuffle.Batch batch(EncodedColumn<?> column) {
      byte[] tags = column.tags().array();
      byte[] slots = column.slots().array();
      return (row, block, at) -> {
        block[at] = tags[row];
        System.arraycopy(slots, row * slotBytes, block, at + 1, slotBytes);
      };
    }
  }

  /** Starts to read at position {@code start} of a table of {@code total} rows. */
  ShuffledColumn(Tiles tiles, ColumnCargo cargo, long start, long total) {
    this.tiles = tiles;
    this.cargo = cargo;
    this.total = total;
    this.tags = new byte[(int) Math.min(total, TILE_ROWS)];
    this.slots = new byte[tags.length * cargo.slotBytes()];
    this.position = start;
  }

  /** Appends the next rows, a run of one layout at a time. */
  <L extends Enum<L>> void read(EncodedColumn<L> target, L[] layouts, int rows) {
    Objects.checkFromIndexSize(target.size(), rows, target.capacity());
    int width = cargo.slotBytes();
    for (long end = position + rows; position < end; ) {
      if (position >>> TILE_BITS != tileNumber) {
        loadTile();
      }
      int first = (int) (position % TILE_ROWS);
      // Rows can be copied together only into slots that are as wide as their own.
      int most =
          target.slotBytes() == width ? (int) Math.min(end - position, TILE_ROWS - first) : 1;
      int run = 1;
      while (run < most && tags[first + run] == tags[first]) {
        run++;
      }
      target.slots().put(target.size() * target.slotBytes(), slots, first * width, run * width);
      target.added(layouts[tags[first]], run);
      position += run;
    }
  }

  private void loadTile() {
    int width = cargo.slotBytes();
    tileNumber = position >>> TILE_BITS;
    Arrays.fill(tags, NO_ROW);
    int received =
        tiles.read(
            tileNumber,
            (place, block, at) -> {
              tags[place] = block[at];
              System.arraycopy(block, at + 1, slots, place * width, width);
            });
    int wanted = (int) Math.min(TILE_ROWS, total - (tileNumber << TILE_BITS));
    if (received != wanted || ArrayUtils.lastIndexOf(tags, NO_ROW, wanted - 1) >= 0) {
      throw new IllegalStateException("the table has changed since its indexes were checked");
    }
  }
}
