package dev.zkspark.job.msm;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.Faults;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.roaringbitmap.longlong.LongIterator;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * Loads the points at {@code positions} into a back end. A table with an index column is read
 * whole, in storage order, and each point is placed by its index, which avoids a shuffle.
 *
 * @param indexed whether the slice is such a table, or else just the wanted points in order
 */
record BasesReader(
    String path, PointSpec points, boolean indexed, RowRange positions, long expectedMsms)
    implements Serializable {

  BasesSpec spec() {
    return BasesSpec.of(points, (int) positions.size(), expectedMsms);
  }

  Bases load(Backend backend, BasesPlan plan, Slice slice, TaskClock clock) {
    try (RowCursor cursor = slice.open();
        BasesLoader loader = backend.loadBases(plan)) {
      return new Load(cursor, slice.range().size(), loader).run(clock);
    }
  }

  private final class Load {
    private final RowCursor cursor;
    private final long sliceRows;
    private final BasesLoader loader;
    private final long[] indexes;
    private final BitSet filled = new BitSet();
    private final Roaring64NavigableMap skippedRows = new Roaring64NavigableMap();

    Load(RowCursor cursor, long sliceRows, BasesLoader loader) {
      this.cursor = cursor;
      this.sliceRows = sliceRows;
      this.loader = loader;
      this.indexes = new long[loader.points().capacity()];
    }

    Bases run(TaskClock clock) {
      try {
        for (long first = 0; first < sliceRows; first += indexes.length) {
          clock.didCompute();
          stage(first, (int) Math.min(indexes.length, sliceRows - first));
          clock.didRead();
          loader.submit();
        }
        requireAllFilled();
        return loader.finish();
      } catch (BadRowException bad) {
        throw Faults.blame(cursor, sliceRow(bad.row()), bad.fault());
      }
    }

    private void stage(long first, int rows) {
      if (indexed) {
        cursor.readIndexes(indexes, rows);
      } else {
        Arrays.setAll(indexes, row -> positions.start() + first + row);
      }
      EncodedColumn<PointLayout> column = loader.points();
      cursor.readPoints(column, rows);
      IntBuffer places = loader.positions();
      int kept = 0;
      for (int row = 0; row < rows; row++) {
        if (claim(indexes[row], first + row)) {
          move(column, row, kept);
          places.put(kept++, (int) (indexes[row] - positions.start()));
        } else {
          skippedRows.addLong(first + row);
        }
      }
      column.truncate(kept);
    }

    /** Marks the index as filled and returns true, unless it lies outside the wanted positions. */
    private boolean claim(long index, long row) {
      if (indexed && index >= sliceRows) {
        throw badIndex(row, "index " + index + " is not below the table's " + sliceRows + " rows");
      }
      if (index < positions.start() || index >= positions.end()) {
        return false;
      }
      int position = (int) (index - positions.start());
      if (filled.get(position)) {
        throw badIndex(row, "index " + index + " is repeated");
      }
      filled.set(position);
      return true;
    }

    private void requireAllFilled() {
      int gap = filled.nextClearBit(0);
      if (gap < positions.size()) {
        throw new BadInputException(
            BadInput.inFile(path, "index " + (positions.start() + gap) + " is missing"));
      }
    }

    private long sliceRow(long submittedRow) {
      long row = submittedRow;
      LongIterator skipped = skippedRows.getLongIterator();
      while (skipped.hasNext() && skipped.next() <= row) {
        row++;
      }
      return row;
    }

    private BadInputException badIndex(long row, String cause) {
      return new BadInputException(BadInput.at(cursor.origin(Role.INDEX, row), cause));
    }

    private static void move(EncodedColumn<PointLayout> column, int from, int to) {
      if (from != to) {
        int width = column.slotBytes();
        column.slots().put(to * width, column.slots(), from * width, width);
        column.tags().put(to, column.tags().get(from));
      }
    }
  }
}
