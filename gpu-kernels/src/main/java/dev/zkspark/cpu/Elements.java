package dev.zkspark.cpu;

import dev.zkspark.curve.Point;
import java.nio.IntBuffer;

/** The array of an FFT session: all that differs between scalars and points. */
sealed interface Elements permits ScalarElements, PointElements {
  /**
   * Moves the staged rows to their positions, and returns their number.
   *
   * @throws dev.zkspark.compute.BadRowException for the first bad row, after {@code rowsBefore}
   */
  int take(IntBuffer positions, long rowsBefore);

  /** Gives an element the value of one in {@code source}, which is of the same kind. */
  void copy(Elements source, int from, int to);

  void zero(int position);

  /** Multiplies an element by a factor in Montgomery form. */
  void scale(int position, long[] factor);

  /** Replaces two elements by their sum and their difference. */
  void addAndSubtract(int first, int second);

  void swap(int first, int second);

  /** The weighted sum of the first {@code rows} elements. */
  Point combination(int rows, WeightBlocks weights);

  void clear();
}
