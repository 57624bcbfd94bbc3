package dev.zkspark.compute;

import dev.zkspark.curve.Point;

/**
 * One vector of a {@link VectorSession}. Each step works on its first elements, and returns when it
 * is done.
 */
public interface Vector {
  /** What it holds. */
  ElementKind kind();

  /** How many elements it holds, for the whole batch. */
  int size();

  /** Replaces the first elements by their transforms. */
  void transform(Transform transform);

  /** Copies into this vector from one of the same session and kind, which may be this one. */
  void regroup(Vector from, Regrouping regrouping);

  /** Makes every element zero, or infinity. */
  default void setZero() {
    regroup(this, new Regrouping(1, size(), 1, 0, size()));
  }

  /**
   * The sum of the first {@code rows} elements, each times its weight. A sum of scalars comes as
   * that multiple of G1's generator, so that all sums are added and compared alike.
   */
  Point weightedSum(int rows, Weights weights);
}
