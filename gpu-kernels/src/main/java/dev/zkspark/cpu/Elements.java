package dev.zkspark.cpu;

import dev.zkspark.curve.Point;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** The array of an FFT session: all that differs between scalars and points. */
sealed interface Elements permits ScalarElements, PointElements {
  /**
   * Moves the staged rows to their positions, and returns their number.
   *
   * @throws dev.zkspark.compute.BadRowException for the first bad row, after {@code rowsBefore}
   */
  int take(IntBuffer positions, long rowsBefore);

  /** Appends the encoded elements at the first {@code rows} positions to {@code out}. */
  void encode(IntBuffer positions, int rows, ByteBuffer out);

  /** Multiplies an element by a factor in Montgomery form. */
  void scale(int position, long[] factor);

  /** Replaces two elements by their sum and their difference. */
  void addAndSubtract(int first, int second);

  void swap(int first, int second);

  /** The weighted sum of the first {@code rows} elements. */
  Point combination(int rows, WeightBlocks weights);

  void clear();
}
