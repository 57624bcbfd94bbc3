package dev.zkspark.polynomial;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;

/** Points of G1 on the heap that need no check, in the uncompressed Zcash encoding. */
final class PointList implements Serializable {
  static final PointSpec SPEC = PointSpec.of(Group.G1, false);

  private static final long serialVersionUID = 1L;
  private static final int POINT_BYTES = PointLayout.ZCASH_UNCOMPRESSED.bytes(Group.G1);

  private final byte[] bytes;

  PointList(byte[] bytes) {
    this.bytes = bytes;
  }

  /** The first {@code count} points of a session. */
  static PointList read(FftSession session, int count) {
    return new PointList(session.readFirst(count, Group.G1, PointLayout.ZCASH_UNCOMPRESSED));
  }

  int size() {
    return bytes.length / POINT_BYTES;
  }

  /**
   * Gives a session the first {@code count} points, each at the position that its index maps to.
   */
  void submit(int count, IntUnaryOperator positionOf, FftSession session) {
    submit(count, positionOf, session.points(), session.positions(), session::submit);
  }

  private void submit(
      int count,
      IntUnaryOperator positionOf,
      EncodedColumn<PointLayout> column,
      IntBuffer positions,
      Runnable submit) {
    for (int i = 0; i < count; i++) {
      positions.put(column.size(), positionOf.applyAsInt(i));
      column.slots().put(column.size() * column.slotBytes(), bytes, i * POINT_BYTES, POINT_BYTES);
      column.added(PointLayout.ZCASH_UNCOMPRESSED, 1);
      if (column.size() == column.capacity() || i == count - 1) {
        submit.run();
      }
    }
  }

  /** The first {@code count} points as bases. */
  Bases load(Backend backend, int count, int sums, long expectedUses) {
    try (BasesLoader loader = backend.loadBases(SPEC, count, sums, expectedUses)) {
      submit(
          count, IntUnaryOperator.identity(), loader.points(), loader.positions(), loader::submit);
      return loader.finish();
    }
  }
}
