package dev.zkspark.cpu;

import dev.zkspark.curve.Affine;
import dev.zkspark.field.Field;

/** Affine points side by side in one array, all infinity at first. */
final class AffineArray {
  private final int limbs;
  private final long[] values;

  AffineArray(Field field, int size) {
    limbs = field.limbs();
    values = new long[Math.multiplyExact(size, 2 * limbs)];
  }

  static int bytesPerPoint(Field field) {
    return 2 * field.limbs() * Long.BYTES;
  }

  void get(int index, Affine out) {
    System.arraycopy(values, 2 * index * limbs, out.x, 0, limbs);
    System.arraycopy(values, (2 * index + 1) * limbs, out.y, 0, limbs);
  }

  /**
   * Reads the start, middle and end of a point, to bring it into the cache. The result means
   * nothing.
   */
  long sample(int index) {
    int at = 2 * index * limbs;
    return values[at] + values[at + limbs] + values[at + 2 * limbs - 1];
  }

  void set(int index, Affine point) {
    System.arraycopy(point.x, 0, values, 2 * index * limbs, limbs);
    System.arraycopy(point.y, 0, values, (2 * index + 1) * limbs, limbs);
  }
}
