package dev.zkspark.table.stored;

import dev.zkspark.table.Columns;
import dev.zkspark.table.Origin;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.files.Storage;
import java.io.Serializable;
import java.util.List;

/** A slice whose rows are read where they lie, one piece after another. */
public record StoredSlice(RowRange range, Storage storage, Columns columns, List<Piece> pieces)
    implements ColumnarSlice, Serializable {

  @Override
  public ColumnReader reader(Role role) {
    return new PieceReader(storage, role, pieces);
  }

  @Override
  public Origin origin(Role role, long row) {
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
