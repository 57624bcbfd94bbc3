package dev.zkspark.job.prove;

import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Terms;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.SessionRows;
import java.util.BitSet;

/**
 * The products A w, B w and C w in a range of rows, for a circuit and a witness of any size. Terms
 * pass through the session in chunks, and each chunk meets the windows of the witness that it
 * names. The products end in the vectors of {@link Groth16Quotient}.
 */
final class BlockProduct {
  /** What a session takes for each row: four vectors, a product's scratch memory, and a term. */
  static final int ROW_BYTES = 6 * Fr.BYTES + Matrix.TERM_BYTES;

  private final VectorSession session;
  private final Records witness;
  private final RowRange rows;
  private final Fr factor;
  private final TaskClock clock;
  private final int size;
  private final BitSet windows = new BitSet();
  private int loadedWindow = -1;

  /** The session is from {@link #spec}. Every term's value is multiplied by {@code factor}. */
  BlockProduct(VectorSession session, Records witness, RowRange rows, Fr factor, TaskClock clock) {
    this.session = session;
    this.witness = witness;
    this.rows = rows;
    this.factor = factor;
    this.clock = clock;
    size = session.input().size();
    Groth16Quotient.VECTORS.forEach(name -> session.vector(name).setZero());
  }

  /** A session for as many as {@code size} rows, and for chunks and windows of that size. */
  static VectorSpec spec(Curve curve, int size) {
    return Groth16Quotient.withVectors(VectorSpec.of(new ScalarSpec(curve, false), size), size)
        .withMatrix(size);
  }

  /** The largest such size for a room. */
  static int sizeWithin(Room room) {
    return (int) Math.max(1, Math.min(1 << 26, room.bytes() / ROW_BYTES));
  }

  /** Adds those of a cursor's terms that lie in the rows, and closes it. */
  void add(Terms cursor) {
    try (Terms terms = cursor) {
      TermFeed feed = new TermFeed(session.loadMatrix());
      for (int fed = 0; terms.next(); ) {
        if (terms.row() >= rows.start() && terms.row() < rows.end()) {
          feed.add(terms, terms.matrix() * size + (int) (terms.row() - rows.start()));
          windows.set((int) (terms.wire() / size));
          if (++fed % size == 0) {
            multiply(feed.finish());
            feed = new TermFeed(session.loadMatrix());
            fed = 0;
          }
        }
      }
      multiply(feed.finish());
    }
  }

  /** Moves one of the session's vectors to its input, from where any rows can be read. */
  SessionRows expose(ScalarVector vector) {
    session.input().regroup(vector, Regrouping.copy(size));
    loadedWindow = -1;
    return new SessionRows(session);
  }

  private void multiply(Matrix chunk) {
    clock.didRead();
    for (int window = windows.nextSetBit(0); window >= 0; window = windows.nextSetBit(window + 1)) {
      long first = (long) window * size;
      if (window != loadedWindow) {
        Witness.load(
            witness, new RowRange(first, Math.min(witness.count(), first + size)), session, clock);
        loadedWindow = window;
      }
      for (int matrix = 0; matrix < R1cs.MATRICES; matrix++) {
        Groth16Quotient.vector(session, matrix)
            .addProduct(
                factor, chunk, matrix * size, session.scalarVector(VectorSpec.INPUT), (int) first);
      }
    }
    windows.clear();
    clock.didCompute();
  }
}
