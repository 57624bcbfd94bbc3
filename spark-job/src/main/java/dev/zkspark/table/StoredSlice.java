package dev.zkspark.table;

import java.io.Serializable;
import java.util.List;

/** A slice whose rows are read where they lie, one piece after another. */
record StoredSlice(RowRange range, Storage storage, Columns columns, List<Piece> pieces)
    implements Slice, Serializable {

  @Override
  public RowCursor open() {
    return new StoredCursor(this);
  }

  Origin origin(Role role, long row) {
    long left = row;
    for (Piece piece : pieces) {
      if (left < piece.rows().size()) {
        return piece.origin(role, piece.rows().start() + left);
      }
      left -= piece.rows().size();
    }
    throw new IndexOutOfBoundsException(row);
  }
}
