package dev.zkspark.job.fft;

import dev.zkspark.compute.Stash;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.nio.ByteBuffer;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;

/** The elements that a task holds in one stage, in a session that never outlives the task. */
final class TaskVector {
  private final VectorSession session;
  private final SessionRows sessionRows;
  private final RowRange positions;
  private final TaskClock clock = new TaskClock();
  private final LongAccumulator progress;
  private Note note = new Note(TaskTimes.NONE, null);
  private boolean open = true;

  TaskVector(Supplier<VectorSession> opener, RowRange positions, LongAccumulator progress) {
    this.session = opener.get();
    TaskCompletionListener closer = task -> close();
    TaskContext.get().addTaskCompletionListener(closer);
    this.sessionRows = new SessionRows(session);
    this.positions = positions;
    this.progress = progress;
    clock.didCompute();
  }

  SessionRows sessionRows() {
    return sessionRows;
  }

  TaskClock clock() {
    return clock;
  }

  RowRange positions() {
    return positions;
  }

  /** Carries forward the note from the previous stage. */
  void inherit(Note earlier) {
    note = earlier;
  }

  void weighInput(Challenge challenge) {
    note = new Note(note.times(), weigh(challenge.input(positions.start())));
  }

  Point weigh(Weights weights) {
    Point sum = session.input().weightedSum((int) positions.size(), weights);
    clock.didCompute();
    return sum;
  }

  void transform(Transform transform) {
    session.input().transform(transform);
    clock.didCompute();
  }

  /** Puts the elements at their positions in a stash. */
  void copyTo(Stash stash) {
    session.scalarVector(VectorSpec.INPUT).copyTo(stash, (int) positions.start());
    progress.add(positions.size());
    clock.didCompute();
  }

  void copyFrom(Stash stash) {
    session.scalarVector(VectorSpec.INPUT).copyFrom(stash, (int) positions.start());
    clock.didCompute();
  }

  /** Reads outgoing rows and counts them as progress, so each row must be read only once. */
  ByteBuffer read(SessionRows encoded, Positions wanted, int rows) {
    ByteBuffer bytes = encoded.read(wanted, rows);
    clock.didCompute();
    progress.add(rows);
    return bytes;
  }

  /** Closes the session, whose memory other tasks may be waiting for, and returns the note. */
  Note finish() {
    close();
    return note.plus(clock.times());
  }

  private void close() {
    if (open) {
      open = false;
      session.close();
    }
  }
}
