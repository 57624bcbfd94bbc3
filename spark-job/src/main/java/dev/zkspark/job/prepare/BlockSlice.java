package dev.zkspark.job.prepare;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.Records;
import dev.zkspark.job.prepare.Pieces.Piece;
import dev.zkspark.spark.WrongOutputException;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Fft;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The rows of a block that one task computes and verifies, by {@code count} FFTs of equal size.
 *
 * @param inputs source ranges, interleaved: row i of input k goes to position i * inputs.size() + k
 * @param after multiplies the output of FFT t by its constant times perLine^t
 * @param rows the number of output rows, which are read from the last input's positions
 */
record BlockSlice(
    Block block, List<RowRange> inputs, Fft fft, Scaling after, int logSize, int count, int rows)
    implements Serializable {

  /** A task's result. */
  record Done(Piece piece, TaskTimes times) implements Serializable {}

  static BlockSlice whole(Block.Lagrange block) {
    List<RowRange> inputs = List.of(new RowRange(0, block.input().count()));
    Scaling none = Scaling.none(block.fft().field());
    return new BlockSlice(block, inputs, block.fft(), none, block.logSize(), 1, (int) block.rows());
  }

  /** A slice that only checks and copies its points, as a batch of FFTs of size 1. */
  static BlockSlice of(Block.Recoded block, RowRange rows) {
    Fft fft = Fft.plain(block.group().curve());
    int count = (int) rows.size();
    return new BlockSlice(block, List.of(rows), fft, Scaling.none(fft.field()), 0, count, count);
  }

  /** Subtracts by FFTs of size 2, each of which maps (a, b) to (a + k b, a - k b) for a shift k. */
  static BlockSlice of(Block.Differences block, RowRange rows) {
    long end = Math.min(rows.end() + block.distance(), block.source().count());
    RowRange later = new RowRange(rows.start() + block.distance(), end);
    int pairs = (int) rows.size();
    int root = block.group().curve().defaultRoot();
    Fft fft = new Fft(root, false, block.factor(), Order.NATURAL, Order.NATURAL);
    Fr one = fft.field().one();
    Fr first = block.scale().multiply(block.ratio().pow(rows.start()));
    int lineBits = Integer.SIZE - Integer.numberOfLeadingZeros(pairs);
    Scaling after = new Scaling(first, one, block.ratio(), one, 0, lineBits, Order.NATURAL);
    return new BlockSlice(block, List.of(later, rows), fft, after, 1, pairs, pairs);
  }

  Done compute(Backend backend, Pieces pieces) {
    TaskClock clock = new TaskClock();
    int size = count << logSize;
    VectorSpec spec = VectorSpec.of(block.encoding().spec(true, false), size);
    Challenge challenge = Challenge.draw(fft, logSize);
    try (VectorSession session = backend.openVectors(spec)) {
      SessionRows sessionRows = new SessionRows(session);
      clock.didCompute();
      loadInputs(sessionRows, clock);
      Point inputSum = session.input().weightedSum(size, challenge.input(0));
      session.input().transform(transform());
      Piece piece = write(session, pieces, clock);
      readBack(pieces.records(piece, block.encoding()), sessionRows, clock);
      Point outputSum = session.input().weightedSum(size, unscaling(challenge.output(0)));
      Challenge.requireEqual(inputSum, outputSum);
      clock.didCompute();
      return new Done(piece, clock.times());
    }
  }

  /**
   * The FFT, with {@code after} as its output's factors. That replaces none, since only forward
   * FFTs have an {@code after}, and they do not scale their output themselves.
   */
  private Transform transform() {
    Transform plain = fft.whole(logSize, count);
    return after.isNone()
        ? plain
        : new Transform(
            logSize, count, plain.root(), Order.NATURAL, Order.NATURAL, plain.before(), after);
  }

  /** The weights under which the scaled output has the sum of the plain one under {@code plain}. */
  private Weights unscaling(Weights plain) {
    return new Weights(
        plain.firstPosition(),
        plain.logSize(),
        plain.order(),
        plain.constant().multiply(after.constant().inverse()),
        plain.perRun().multiply(after.perLine().inverse()),
        plain.perIndex(),
        plain.pole(),
        plain.root());
  }

  private void loadInputs(SessionRows sessionRows, TaskClock clock) {
    long rowsBefore = 0;
    for (int place = 0; place < inputs.size(); place++) {
      RowRange input = inputs.get(place);
      try {
        load(block.source().slice(input), positions(place), sessionRows, clock);
      } catch (BadRowException bad) {
        throw block.source().blame(input.start() + bad.row() - rowsBefore, bad.fault());
      }
      rowsBefore += input.size();
    }
  }

  private Piece write(VectorSession session, Pieces pieces, TaskClock clock) {
    int capacity = session.positions().capacity();
    try (Pieces.Writer out = pieces.create(block.name())) {
      for (int first = 0; first < rows; first += capacity) {
        int batch = Math.min(capacity, rows - first);
        outputPositions().fill(session.positions(), 0, first, batch);
        ByteBuffer points = session.read(batch, block.encoding().layout());
        clock.didCompute();
        out.write(block.encoding().withOwnFlags(points.slice(0, batch * block.encoding().bytes())));
        clock.didWrite();
      }
      return out.finish();
    }
  }

  /** The stored points replace the computed ones, so that the verification covers their bytes. */
  private void readBack(Records stored, SessionRows sessionRows, TaskClock clock) {
    try {
      load(stored.slice(new RowRange(0, rows)), outputPositions(), sessionRows, clock);
    } catch (BadRowException bad) {
      throw new WrongOutputException(bad.fault().description(), bad);
    }
  }

  private static void load(
      Slice slice, Positions positions, SessionRows sessionRows, TaskClock clock) {
    try (RowCursor cursor = slice.open()) {
      sessionRows.load(cursor, (int) slice.range().size(), positions, clock);
    }
    sessionRows.flush();
    clock.didCompute();
  }

  private Positions outputPositions() {
    return positions(inputs.size() - 1);
  }

  private Positions positions(int place) {
    int stride = inputs.size();
    return (target, at, done, wanted) -> {
      for (int row = 0; row < wanted; row++) {
        target.put(at + row, (done + row) * stride + place);
      }
    };
  }
}
