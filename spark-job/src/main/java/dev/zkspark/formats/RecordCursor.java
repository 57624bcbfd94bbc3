package dev.zkspark.formats;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Origin;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.FileInput;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Reads records from their file straight into a back end's staging column. */
final class RecordCursor implements ListCursor {
  private final Records records;
  private final RowRange range;
  private final FileInput input;
  private long nextRow;

  record Unopened(Records records, RowRange range) implements ListSlice {
    @Override
    public BadInputException blame(long row, Fault fault) {
      return records.blame(range.start() + row, fault);
    }

    @Override
    public RowCursor open() {
      return new RecordCursor(records, range);
    }
  }

  private RecordCursor(Records records, RowRange range) {
    this.records = records;
    this.range = range;
    this.input = records.file().open();
    this.nextRow = range.start();
  }

  @Override
  public void readPoints(EncodedColumn<PointLayout> target, int rows) {
    fillSlots(target, rows);
    Encoding.Points encoding = (Encoding.Points) records.encoding();
    for (int row = 0; encoding.signBit() && row < rows; row++) {
      encoding.standardizeFlags(target.slots(), (target.size() + row) * target.slotBytes());
    }
    for (int row = 0; records.finite() && row < rows; row++) {
      if (encoding.isInfinity(target.slots(), (target.size() + row) * target.slotBytes())) {
        throw records.blame(
            nextRow - rows + row,
            "the point is infinity, so the file is damaged or degenerate",
            null);
      }
    }
    target.added(encoding.layout(), rows);
  }

  @Override
  public void readScalars(EncodedColumn<ScalarLayout> target, int rows) {
    fillSlots(target, rows);
    target.added(((Encoding.Scalars) records.encoding()).layout(), rows);
  }

  private void fillSlots(EncodedColumn<?> target, int rows) {
    Tasks.stopIfCancelled();
    Objects.checkFromIndexSize(nextRow, rows, range.end());
    int width = records.encoding().bytes();
    int stride = target.slotBytes();
    ByteBuffer slots = target.slots().slice(target.size() * stride, rows * stride);
    records.file().fill(input, slots.slice(0, rows * width), records.offsetOf(nextRow));
    nextRow += rows;
    if (width < stride) {
      // Spread the records to their slots from the last down, so that none is overwritten early.
      for (int row = rows - 1; row > 0; row--) {
        slots.put(row * stride, slots, row * width, width);
      }
    }
  }

  @Override
  public Origin origin(Role role, long row) {
    return new Origin(records.file().name(), range.start() + row, records.name());
  }

  @Override
  public void close() {
    input.close();
  }
}
