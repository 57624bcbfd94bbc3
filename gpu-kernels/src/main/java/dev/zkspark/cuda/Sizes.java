package dev.zkspark.cuda;

import dev.zkspark.curve.Group;

/** The sizes of the kernels' types, in bytes. */
final class Sizes {
  /** What one thread moves when rows are copied: a uint4. */
  static final int THREAD_MOVE = 16;

  private Sizes() {}

  static long affine(Group group) {
    return 2L * group.coordinateBytes();
  }

  static long jacobian(Group group) {
    return 3L * group.coordinateBytes();
  }

  static long xyzz(Group group) {
    return 4L * group.coordinateBytes();
  }

  static long span(Group group) {
    return 2 * xyzz(group);
  }

  static int ceilDiv(long dividend, int divisor) {
    return Math.toIntExact((dividend + divisor - 1) / divisor);
  }
}
