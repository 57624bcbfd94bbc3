package dev.zkspark.table.scan;

import static dev.zkspark.table.scan.TileShuffle.TILE_BITS;
import static dev.zkspark.table.scan.TileShuffle.TILE_ROWS;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import java.util.Objects;

/** A range of points or scalars that has been shuffled, put in order one tile at a time. */
final class ShuffledColumn {
  private final Tiles tiles;
  private final ColumnCargo cargo;
  private final long total;
  private final byte[] tile;
  private long tileNumber = -1;
  private long position;
  private int received;

  /** One column's bytes in the shuffle: for each row, its layout's tag and then its slot. */
  record ColumnCargo(Role role, int slotBytes) implements TileShuffle.Cargo {
    @Override
    public int rowBytes() {
      return 1 + slotBytes;
    }

    @Override
    public byte[] load(RowCursor cursor, long firstRow, int rows) {
      if (role == Role.POINT) {
        EncodedColumn<PointLayout> points = EncodedColumn.onHeap(rows, slotBytes);
        cursor.readPoints(points, rows);
        return interleave(points);
      }
      EncodedColumn<ScalarLayout> scalars = EncodedColumn.onHeap(rows, slotBytes);
      cursor.readScalars(scalars, rows);
      return interleave(scalars);
    }

    private byte[] interleave(EncodedColumn<?> column) {
      byte[] bytes = new byte[column.size() * rowBytes()];
      for (int row = 0; row < column.size(); row++) {
        bytes[row * rowBytes()] = column.tags().get(row);
        column.slots().get(row * slotBytes, bytes, row * rowBytes() + 1, slotBytes);
      }
      return bytes;
    }
  }

  /** Starts to read at position {@code start} of a table of {@code total} rows. */
  ShuffledColumn(Tiles tiles, ColumnCargo cargo, long start, long total) {
    this.tiles = tiles;
    this.cargo = cargo;
    this.total = total;
    this.tile = new byte[(int) Math.min(total, TILE_ROWS) * cargo.rowBytes()];
    this.position = start;
  }

  <L extends Enum<L>> void read(EncodedColumn<L> target, L[] layouts, int rows) {
    Objects.checkFromIndexSize(target.size(), rows, target.capacity());
    for (int i = 0; i < rows; i++, position++) {
      if (position >>> TILE_BITS != tileNumber) {
        loadTile();
      }
      int at = (int) (position % TILE_ROWS) * cargo.rowBytes();
      target.slots().put(target.size() * target.slotBytes(), tile, at + 1, cargo.slotBytes());
      target.added(layouts[tile[at]], 1);
    }
  }

  private void loadTile() {
    int width = cargo.rowBytes();
    tileNumber = position >>> TILE_BITS;
    received = 0;
    tiles.read(
        tileNumber,
        (place, block, at) -> {
          block.get(at, tile, place * width, width);
          received++;
        });
    if (received != Math.min(TILE_ROWS, total - (tileNumber << TILE_BITS))) {
      throw new IllegalStateException("the table has changed since its indexes were checked");
    }
  }
}
