package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.curve.Group;
import java.io.Serializable;
import java.nio.IntBuffer;
import java.util.function.IntUnaryOperator;

/** Uncompressed points on the heap, end to end, that need no check. */
public final class PointList implements Serializable {
  private static final long serialVersionUID = 2L;

  private final Group group;
  private final byte[] bytes;

  PointList(Group group, byte[] bytes) {
    this.group = group;
    this.bytes = bytes;
  }

  /** All the points of a vector. */
  static PointList of(PointVector vector) {
    return new PointList(vector.group(), vector.readFirst(vector.size(), PointLayout.UNCOMPRESSED));
  }

  Group group() {
    return group;
  }

  int size() {
    return bytes.length / PointLayout.UNCOMPRESSED.bytes(group);
  }

  /** Gives a session the first {@code count} points, each at the position of its index. */
  void submit(int count, IntUnaryOperator positionOf, VectorSession session) {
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
      stage(i, column);
      if (column.size() == column.capacity() || i == count - 1) {
        submit.run();
      }
    }
  }

  /** Appends one of the points to a column. */
  void stage(int index, EncodedColumn<PointLayout> column) {
    int width = PointLayout.UNCOMPRESSED.bytes(group);
    column.slots().put(column.size() * column.slotBytes(), bytes, index * width, width);
    column.added(PointLayout.UNCOMPRESSED, 1);
  }

  /** The first points as bases. */
  Bases load(Backend backend, BasesPlan plan) {
    plan.spec().group().require(group);
    try (BasesLoader loader = backend.loadBases(plan)) {
      submit(plan.spec().count(), i -> i, loader.points(), loader.positions(), loader::submit);
      return loader.finish();
    }
  }
}
