package dev.zkspark.cpu;

import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Vector;
import java.util.function.IntUnaryOperator;

/** A vector on the heap. Subclasses give the operations on single elements. */
abstract sealed class CpuVector implements Vector permits CpuScalars, CpuPoints {
  @Override
  public final void transform(Transform transform) {
    transform.requireFits(this);
    new Butterflies(this, transform).run();
  }

  @Override
  public final void regroup(Vector from, Regrouping regrouping) {
    regrouping.requireFits(from, this);
    int parts = regrouping.parts();
    for (int row = 0; row < regrouping.toRows(); row++) {
      int part = row / regrouping.toLength();
      int index = row % regrouping.toLength();
      if (index < regrouping.kept()) {
        int start = part / parts * regrouping.fromLength();
        copy((CpuVector) from, start + index * parts + part % parts, row);
      } else {
        zero(row);
      }
    }
  }

  /**
   * Moves each staged row to its position, and returns the number of rows.
   *
   * @throws dev.zkspark.compute.BadRowException for the first bad row, after {@code rowsBefore}
   */
  abstract int take(IntUnaryOperator positionOf, long rowsBefore);

  /** Gives an element the value of one in {@code source}, which is of the same kind. */
  abstract void copy(CpuVector source, int from, int to);

  abstract void zero(int position);

  /** Multiplies an element by a factor in Montgomery form. */
  abstract void scale(int position, long[] factor);

  /** Replaces two elements by their sum and their difference. */
  abstract void addAndSubtract(int first, int second);

  abstract void swap(int first, int second);

  abstract void clear();
}
