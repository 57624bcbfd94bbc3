package dev.zkspark.table.frame;

import dev.zkspark.parquet.Values;
import dev.zkspark.spark.Origin;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Key;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.stored.ColumnReader;
import dev.zkspark.table.stored.ColumnarSlice;
import dev.zkspark.table.values.BadValueException;
import dev.zkspark.table.values.KeyDecoder;
import dev.zkspark.table.values.StoredColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A slice of a DataFrame's kept rows. */
record FrameSlice(RowRange range, KeptSlice keptSlice, Columns columns, FrameColumns kept)
    implements ColumnarSlice {
  @Override
  public RowCursor open() {
    keptSlice.restore();
    return ColumnarSlice.super.open();
  }

  @Override
  public ColumnReader reader(Role role) {
    StoredColumn stored = new StoredColumn(kept.column(role), List.of(), null, false);
    KeptSlice.Cursor cursor = keptSlice.readOnly(role.ordinal());
    return new ColumnReader() {
      private long row;

      @Override
      public void read(int rows, Decoder decoder) {
        for (int done = 0; done < rows; ) {
          int count = cursor.advance(rows - done);
          Values values = cursor.values();
          int before = values.taken();
          try {
            decoder.decode(stored, values, done, count);
          } catch (BadValueException e) {
            throw e.at(origin(role, row + values.taken() - before - 1));
          }
          row += count;
          done += count;
        }
      }
    };
  }

  @Override
  public Origin origin(Role role, long row) {
    if ((role == Role.POINT || role == Role.SCALAR) && kept.byRole().containsKey(Role.INDEX)) {
      KeptSlice only = keptSlice.only(row);
      Values index = first(only, Role.INDEX);
      index.next();
      if (index.asLong(true) >= 0) {
        return kept.at(role, index.asLong(true), key(only));
      }
    }
    KeptSlice.PartitionSlice part = keptSlice.locate(row);
    return kept.at(role, part.partition().index(), part.rows().start());
  }

  private @Nullable Key key(KeptSlice only) {
    try {
      return columns.key() == null
          ? null
          : new KeyDecoder().next(kept.column(Role.KEY), first(only, Role.KEY));
    } catch (BadValueException e) {
      throw e.at(new FrameSlice(range, only, columns, kept).origin(Role.KEY, 0));
    }
  }

  private static Values first(KeptSlice rows, Role role) {
    KeptSlice.Cursor cursor = rows.readOnly(role.ordinal());
    cursor.advance(1);
    return cursor.values();
  }
}
