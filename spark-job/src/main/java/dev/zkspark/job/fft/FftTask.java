package dev.zkspark.job.fft;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.Placement;
import dev.zkspark.formats.Encoding;
import dev.zkspark.job.fft.FftPlan.Stage;
import dev.zkspark.spark.Refusal;
import dev.zkspark.table.Faults;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Fft;
import dev.zkspark.vector.Positions;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The executors' side of one plan. A task fills its {@link TaskVector} from the input or from
 * tiles, transforms it, and empties it into tiles or into the output.
 *
 * @param intake how to decode and check the input
 * @param challenge null unless the job verifies
 */
record FftTask(
    Placement placement,
    Sessions sessions,
    Fft fft,
    FftPlan plan,
    Vectors vectors,
    ColumnSpec intake,
    @Nullable Challenge challenge,
    LongAccumulator progress)
    implements Serializable {

  /** Runs the first stage, which reads the input. */
  TaskVector load(Stage stage, int task, Slice slice) {
    TaskVector taskVector = read(stage, task, slice);
    plan.transform(fft, stage, task).ifPresent(taskVector::transform);
    return taskVector;
  }

  /** The first stage without its transform. */
  TaskVector read(Stage stage, int task, Slice slice) {
    TaskVector taskVector;
    try (RowCursor cursor = slice.open()) {
      taskVector = open(stage, task, intake);
      try {
        loadRows(cursor, taskVector);
      } catch (BadRowException bad) {
        throw Faults.blame(cursor, bad.row(), bad.fault());
      }
    }
    if (challenge != null) {
      taskVector.weighInput(challenge);
    }
    return taskVector;
  }

  /** Runs a later stage. Its points are sums of checked points, so it skips the subgroup check. */
  TaskVector receive(Stage previous, Stage stage, int task, Iterator<ByteBuffer> messages) {
    TaskVector taskVector = open(stage, task, Encoding.standard(intake.kind()).spec(false, false));
    try {
      taskVector.inherit(
          Messages.receive(messages, plan, previous, task, taskVector.sessionRows()));
      taskVector.sessionRows().flush();
    } catch (BadRowException bad) {
      throw new IllegalStateException("a tile was damaged: " + bad.fault().description(), bad);
    }
    taskVector.clock().didRead();
    plan.transform(fft, stage, task).ifPresent(taskVector::transform);
    return taskVector;
  }

  /** The shuffle records that a task sends on, in any stage but the last. */
  Iterator<Tuple2<Integer, ByteBuffer>> send(
      Stage stage, int task, Supplier<TaskVector> taskVector) {
    return Refusal.ending(
        () -> new Messages.Sender(plan, stage, task, taskVector.get()),
        refusal -> Messages.toAll(refusal, plan.tasks()));
  }

  TaskVector open(Stage stage, int task, ColumnSpec column) {
    RowRange positions = plan.positions(stage, task);
    VectorSpec spec = VectorSpec.of(column, Math.toIntExact(positions.size()));
    return new TaskVector(() -> sessions.open(placement.holdForTask(), spec), positions, progress);
  }

  /** Padding is never staged, since a session starts as zeros. */
  private void loadRows(RowCursor cursor, TaskVector taskVector) {
    RowRange held = taskVector.positions();
    for (long position = held.start(); position < held.end(); ) {
      RowRange range = rangeInVector(position, held.end());
      int rows = (int) vectors.stored(range, plan.logSize()).size();
      Positions targets = Positions.from((int) (position - held.start()));
      taskVector.sessionRows().load(cursor, rows, targets, taskVector.clock());
      position = range.end();
    }
    taskVector.sessionRows().flush();
    taskVector.clock().didCompute();
  }

  /** The positions from {@code position} to {@code end} or the vector's end, whichever is first. */
  RowRange rangeInVector(long position, long end) {
    long vectorEnd = ((position >>> plan.logSize()) + 1) << plan.logSize();
    return new RowRange(position, Math.min(end, vectorEnd));
  }
}
