package dev.zkspark.job.msm;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.table.frame.FrameStream;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;

/** Streams one partition of an {@link MsmPlan} through the back end. */
record MsmTask(
    Placement placement,
    MsmPlan plan,
    PointSpec points,
    boolean reduceScalars,
    LongAccumulator progress)
    implements Serializable {

  /** Says how many rows to read next: as many as are ready, up to the limit. */
  private interface Supply {
    int advance(int limit);
  }

  /** Sums a slice whose rows hold both a point and a scalar. */
  WindowSums run(Slice slice) {
    try (RowCursor cursor = slice.open()) {
      return run(slice.range(), new TermReader(cursor, cursor));
    }
  }

  /** Sums a slice of points with the matching slice of scalars. */
  WindowSums run(Slice pointSlice, Slice scalarSlice) {
    try (RowCursor pointCursor = pointSlice.open();
        RowCursor scalarCursor = scalarSlice.open()) {
      return run(pointSlice.range(), new TermReader(pointCursor, scalarCursor));
    }
  }

  /** Sums a whole partition of a DataFrame, which counts as one step of progress. */
  ResidentTask.Sum run(FrameStream stream) {
    TaskClock clock = new TaskClock();
    List<Point> sums;
    try (RowCursor cursor = stream.open()) {
      sums = sum(plan.rows(), stream::advance, new TermReader(cursor, cursor), clock, rows -> {});
    }
    progress.add(1);
    return new ResidentTask.Sum(
        Windows.combine(plan.windowBits(), sums), stream.range().size(), clock.times());
  }

  private WindowSums run(RowRange range, TermReader reader) {
    AtomicLong left = new AtomicLong(range.size());
    Supply supply = limit -> (int) Math.max(0, Math.min(limit, left.getAndAdd(-limit)));
    TaskClock clock = new TaskClock();
    List<Point> sums = sum(range.size(), supply, reader, clock, progress::add);
    return new WindowSums(range, windows(), sums, clock.times());
  }

  private Windows windows() {
    return plan.windows(TaskContext.getPartitionId());
  }

  private List<Point> sum(
      long expectedRows, Supply supply, TermReader reader, TaskClock clock, IntConsumer onSubmit) {
    // Every window group sees the same points, so one of them can do the costly check for all.
    boolean checkSubgroup = points.checkSubgroup() && windows().first() == 0;
    PointSpec pointSpec = new PointSpec(points.group(), points.slotBytes(), checkSubgroup);
    MsmSpec spec = new MsmSpec(pointSpec, reduceScalars, windows(), expectedRows);
    List<Point> sums =
        placement.compute(
            backend -> {
              try (MsmSession session = backend.openMsm(spec)) {
                for (int rows; (rows = stage(supply, reader, session, clock)) > 0; ) {
                  session.submit();
                  onSubmit.accept(rows);
                }
                return session.finish();
              } catch (BadRowException bad) {
                throw reader.blame(bad);
              }
            });
    clock.didCompute();
    return sums;
  }

  /** Fills the session's columns, as far as the rows last, and returns how many they hold. */
  private static int stage(Supply supply, TermReader reader, MsmSession session, TaskClock clock) {
    clock.didCompute();
    EncodedColumn<PointLayout> staged = session.points();
    try {
      for (int rows; (rows = supply.advance(staged.capacity() - staged.size())) > 0; ) {
        reader.read(staged, session.scalars(), rows);
      }
    } catch (BadInputException unreadable) {
      // Check the rows staged so far, so that the first bad row is the one reported.
      session.submit();
      session.finish();
      throw unreadable;
    }
    clock.didRead();
    return staged.size();
  }
}
