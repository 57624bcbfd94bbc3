package dev.zkspark.compute;

import dev.zkspark.curve.Group;

/** How one affine point is laid out in bytes. The kernels' codec lists these in the same order. */
public enum PointLayout {
  /** Big-endian x then y, c1 before c0, with flags in the first byte. */
  ZCASH_UNCOMPRESSED(96),
  /** Big-endian x, c1 before c0, with flags in the first byte. */
  ZCASH_COMPRESSED(48),
  /** Big-endian x then y, c0 before c1, each padded to 64 bytes. Infinity is all zero. */
  EIP2537(128),
  /** Little-endian x then y in Montgomery form, c0 before c1. Infinity is all zero. */
  MONTGOMERY(96),
  /** As {@link #MONTGOMERY}, but plain numbers. */
  LITTLE_ENDIAN(96);

  private final int g1Bytes;

  PointLayout(int g1Bytes) {
    this.g1Bytes = g1Bytes;
  }

  /** The size of one point of {@code group}. */
  public int bytes(Group group) {
    return g1Bytes * group.degree();
  }
}
