package dev.zkspark.formats;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.spark.Origin;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Reads ranges of several lists, one after another, with one file open at a time. */
final class JoinedCursor implements ListCursor {
  private final List<RecordCursor.Unopened> parts;
  private @Nullable RowCursor current;
  private int nextPart;
  private long rowsLeftInPart;

  record Unopened(RowRange range, List<RecordCursor.Unopened> parts)
      implements Slice, Serializable {
    /** A range of the rows that {@code lists} have when they are put end to end. */
    static Unopened of(List<Records> lists, RowRange range) {
      List<RecordCursor.Unopened> parts = new ArrayList<>();
      long before = 0;
      for (Records list : lists) {
        long start = Math.max(0, range.start() - before);
        long end = Math.min(list.count(), range.end() - before);
        if (start < end) {
          parts.add(new RecordCursor.Unopened(list, new RowRange(start, end)));
        }
        before += list.count();
      }
      return new Unopened(range, parts);
    }

    @Override
    public RowCursor open() {
      return new JoinedCursor(parts);
    }
  }

  private JoinedCursor(List<RecordCursor.Unopened> parts) {
    this.parts = parts;
  }

  @Override
  public void readPoints(EncodedColumn<PointLayout> target, int rows) {
    read(rows, (cursor, count) -> cursor.readPoints(target, count));
  }

  @Override
  public void readScalars(EncodedColumn<ScalarLayout> target, int rows) {
    read(rows, (cursor, count) -> cursor.readScalars(target, count));
  }

  private void read(int rows, ObjIntConsumer<RowCursor> reader) {
    for (int left = rows; left > 0; ) {
      if (current == null || rowsLeftInPart == 0) {
        close();
        rowsLeftInPart = parts.get(nextPart).range().size();
        current = parts.get(nextPart++).open();
      }
      int count = (int) Math.min(left, rowsLeftInPart);
      reader.accept(current, count);
      rowsLeftInPart -= count;
      left -= count;
    }
  }

  @Override
  public Origin origin(Role role, long row) {
    long rest = row;
    int part = 0;
    while (rest >= parts.get(part).range().size()) {
      rest -= parts.get(part++).range().size();
    }
    try (RowCursor cursor = parts.get(part).open()) {
      return cursor.origin(role, rest);
    }
  }

  @Override
  public void close() {
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
