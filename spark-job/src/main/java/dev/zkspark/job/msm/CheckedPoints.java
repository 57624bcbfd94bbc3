package dev.zkspark.job.msm;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.table.Faults;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.vector.SessionRows;
import java.nio.ByteBuffer;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Checks a slice of points on the back end, and returns them uncompressed. */
final class CheckedPoints implements ResultBatches<TaskTimes> {
  private static final int FEWEST_ROWS_AT_ONCE = 1 << 10;
  private static final int MOST_ROWS_AT_ONCE = 1 << 18;

  private final Placement placement;
  private final PointSpec points;
  private final Slice slice;
  private final LongAccumulator progress;
  private final TaskClock clock = new TaskClock();
  private @Nullable RowCursor cursor;
  private long done;

  CheckedPoints(Placement placement, PointSpec points, Slice slice, LongAccumulator progress) {
    this.placement = placement;
    this.points = points;
    this.slice = slice;
    this.progress = progress;
  }

  @Override
  public @Nullable ResultBatch next() {
    clock.didWrite();
    long fit = VectorSpec.rowsWithin(points.kind(), placement.memoryCap() / placement.taskSlots());
    long most = Math.max(FEWEST_ROWS_AT_ONCE, Math.min(MOST_ROWS_AT_ONCE, fit));
    int rows = (int) Math.min(most, slice.range().size() - done);
    if (rows == 0) {
      return null;
    }
    RowCursor input = cursor();
    ResultBatch batch =
        new ResultBatch(
            null,
            slice.range().start() + done,
            placement.compute(backend -> check(backend, rows, input)));
    done += rows;
    progress.add(rows);
    return batch;
  }

  @Override
  public TaskTimes finish() {
    return clock.times();
  }

  private ByteBuffer check(Backend backend, int rows, RowCursor input) {
    try {
      return ByteBuffer.wrap(SessionRows.checkedPoints(backend, points, input, rows, clock));
    } catch (BadRowException bad) {
      throw Faults.blame(input, done + bad.row(), bad.fault());
    }
  }

  private RowCursor cursor() {
    if (cursor == null) {
      RowCursor opened = slice.open();
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> opened.close());
      cursor = opened;
    }
    return cursor;
  }
}
