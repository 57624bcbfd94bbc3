package dev.zkspark.job.fft;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Point;
import dev.zkspark.spark.WrongOutputException;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads out a last-stage task's elements, in result batches that each lie within one vector. */
final class OutputBatches implements ResultBatches<OutputBatches.Report> {
  private final FftTask task;
  private final Supplier<TaskVector> source;
  private final PointLayout layout;
  private @Nullable TaskVector taskVector;
  private @Nullable ByteBuffer copy;
  private ByteBuffer unsent = ByteBuffer.allocate(0);
  private int done;

  /** A task's note, and its part of the output's weighted sum if the job verifies. */
  record Report(Note note, @Nullable Point outputSum) implements Serializable {}

  OutputBatches(FftTask task, Supplier<TaskVector> source, PointLayout layout) {
    this.task = task;
    this.source = source;
    this.layout = layout;
  }

  @Override
  public @Nullable ResultBatch next() {
    if (taskVector == null) {
      taskVector = source.get();
    }
    taskVector.clock().didWrite();
    RowRange held = taskVector.positions();
    if (done == held.size()) {
      return null;
    }
    SessionRows sessionRows = taskVector.sessionRows().in(layout);
    if (!unsent.hasRemaining()) {
      unsent =
          read(taskVector, sessionRows, (int) Math.min(sessionRows.capacity(), held.size() - done));
    }
    long position = held.start() + done;
    int rows =
        (int)
            task.rangeInVector(position, position + unsent.remaining() / sessionRows.width())
                .size();
    ByteBuffer elements = unsent.slice(unsent.position(), rows * sessionRows.width());
    unsent.position(unsent.position() + elements.remaining());
    done += rows;
    int logSize = task.plan().logSize();
    return new ResultBatch(
        task.vectors().key((int) (position >>> logSize)), position % (1L << logSize), elements);
  }

  @Override
  public Report finish() {
    TaskVector emptied = Objects.requireNonNull(taskVector);
    emptied.clock().didWrite();
    Challenge challenge = task.challenge();
    Point sum =
        challenge == null ? null : emptied.weigh(challenge.output(emptied.positions().start()));
    return new Report(emptied.finish(), sum);
  }

  private ByteBuffer read(TaskVector from, SessionRows sessionRows, int rows) {
    ByteBuffer bytes = from.read(sessionRows, Positions.from(done), rows);
    if (task.challenge() == null) {
      return bytes;
    }
    // Load the output's bytes back into the session, so that the verification covers them.
    if (copy == null) {
      copy = ByteBuffer.allocate(bytes.remaining());
    }
    try {
      sessionRows.put(copy.clear().put(bytes).flip(), Positions.from(done));
      sessionRows.flush();
    } catch (BadRowException bad) {
      throw new WrongOutputException(bad.fault().description(), bad);
    }
    from.clock().didCompute();
    return copy;
  }
}
