package dev.zkspark.fft;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Placement;
import dev.zkspark.fft.FftPlan.Stage;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.Faults;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.Part;
import dev.zkspark.table.output.VectorWriter;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The executors' side of one plan. A task fills its {@link Share} from the input or from tiles,
 * transforms it, and empties it into tiles or into the output.
 *
 * @param intake how the input's rows are taken in; its number of rows means nothing
 * @param challenge null unless the job verifies
 */
record FftTask(
    Placement placement,
    Sessions sessions,
    Fft fft,
    FftPlan plan,
    Vectors vectors,
    FftSpec intake,
    @Nullable Challenge challenge,
    LongAccumulator progress)
    implements Serializable {

  /** A part of the output, and its part of the output's combination if the job verifies. */
  record Written(Part part, Note note, @Nullable Point outputSum) implements Serializable {}

  /** The first stage. */
  Share load(Stage stage, int task, Slice slice) {
    Share share = open(stage, task, intake.points(), intake.reduceScalars());
    try (RowCursor cursor = slice.open()) {
      try {
        loadRows(cursor, share);
      } catch (BadRowException bad) {
        throw Faults.blame(cursor, bad.row(), bad.fault());
      }
    }
    if (challenge != null) {
      share.weighInput(challenge);
    }
    plan.transform(fft, stage, task).ifPresent(share::transform);
    return share;
  }

  /** A later stage. Its points are sums of points that have been checked. */
  Share receive(Stage previous, Stage stage, int task, Iterator<ByteBuffer> messages) {
    PointSpec points = intake.points();
    Share share =
        open(stage, task, points == null ? null : PointSpec.of(points.group(), false), false);
    try {
      share.inherit(Messages.receive(messages, plan, previous, task, share.elements()));
      share.elements().flush();
    } catch (BadRowException bad) {
      throw new IllegalStateException("a tile was damaged: " + bad.fault().description(), bad);
    }
    share.clock().didRead();
    plan.transform(fft, stage, task).ifPresent(share::transform);
    return share;
  }

  /** The messages of any stage but the last. */
  Iterator<Tuple2<Integer, ByteBuffer>> send(Stage stage, int task, Supplier<Share> share) {
    try {
      return new Messages.Sender(plan, stage, task, share.get());
    } catch (BadInputException | DeviceUnusableException refusal) {
      return Messages.toAll(Note.refusing(refusal), plan.tasks());
    }
  }

  /** The end of the last stage. */
  Written write(Share share, Destination destination, int number) {
    try (VectorWriter writer = destination.open(number)) {
      writeRows(share, writer);
      Part part = writer.finish();
      share.clock().didWrite();
      Point sum =
          challenge == null ? null : share.weigh(challenge.output(share.positions().start()));
      return new Written(part, share.finish(), sum);
    } catch (BadRowException bad) {
      throw new IllegalStateException("verification failed: " + bad.fault().description(), bad);
    }
  }

  private Share open(Stage stage, int task, @Nullable PointSpec points, boolean reduceScalars) {
    RowRange positions = plan.positions(stage, task);
    FftSpec spec = new FftSpec(points, reduceScalars, Math.toIntExact(positions.size()));
    return new Share(() -> sessions.open(placement.holdForTask(), spec), spec, positions, progress);
  }

  /** Padding is never staged, since a session starts as zeros. */
  private void loadRows(RowCursor cursor, Share share) {
    RowRange held = share.positions();
    for (long position = held.start(); position < held.end(); ) {
      RowRange run = runFrom(position, held.end());
      int rows = (int) vectors.stored(run, plan.logSize()).size();
      Positions targets = Positions.from((int) (position - held.start()));
      share.elements().load(cursor, rows, targets, share.clock());
      position = run.end();
    }
    share.elements().flush();
    share.clock().didCompute();
  }

  private void writeRows(Share share, VectorWriter writer) {
    Elements elements = share.elements();
    int total = (int) share.positions().size();
    ByteBuffer copy =
        challenge == null ? null : ByteBuffer.allocate(elements.capacity() * elements.width());
    for (int first = 0; first < total; first += elements.capacity()) {
      ByteBuffer rows =
          share.read(Positions.from(first), Math.min(elements.capacity(), total - first));
      if (copy != null) {
        // The very bytes that are written go back in, so that the combination covers them.
        rows = copy.clear().put(rows).flip();
        elements.put(rows, Positions.from(first));
        elements.flush();
        share.clock().didCompute();
      }
      writeRuns(rows, elements.width(), share.positions().start() + first, writer);
      share.clock().didWrite();
    }
  }

  private void writeRuns(ByteBuffer rows, int width, long start, VectorWriter writer) {
    long end = start + rows.remaining() / width;
    for (long position = start; position < end; ) {
      RowRange run = runFrom(position, end);
      writer.write(
          vectors.key((int) (position >>> plan.logSize())),
          position % (1L << plan.logSize()),
          rows.slice((int) (position - start) * width, (int) run.size() * width));
      position = run.end();
    }
  }

  /** The positions up to {@code end} that are in the same vector. */
  private RowRange runFrom(long position, long end) {
    long vectorEnd = ((position >>> plan.logSize()) + 1) << plan.logSize();
    return new RowRange(position, Math.min(end, vectorEnd));
  }
}
