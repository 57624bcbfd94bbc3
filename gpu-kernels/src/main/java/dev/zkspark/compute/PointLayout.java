package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.StandardEncoding;

/** How one affine point is laid out in bytes. The kernels' codec lists these in the same order. */
public enum PointLayout {
  /** x then y, in the curve's {@link StandardEncoding}. */
  UNCOMPRESSED(2),
  /** x alone, in the curve's {@link StandardEncoding}. */
  COMPRESSED(1),
  /** Big-endian x then y, c0 before c1, each padded to 64 bytes. Infinity is all zero. */
  EIP2537(2),
  /** Little-endian x then y in Montgomery form, c0 before c1. Infinity is all zero. */
  MONTGOMERY(2),
  /** As {@link #MONTGOMERY}, but plain numbers. */
  LITTLE_ENDIAN(2),
  /**
   * As {@link #LITTLE_ENDIAN}, with flags in the last byte: 0x80 if y is larger than -y, and 0x40
   * for infinity. Before version 0.4, arkworks left out the first flag, and gave infinity a y of 1.
   */
  ARKWORKS_UNCOMPRESSED(2),
  /** x alone, with the same flags in its last byte. */
  ARKWORKS_COMPRESSED(1);

  /** The zero bytes before each coefficient of {@link #EIP2537}. */
  public static final int EIP2537_PADDING = 16;

  private final int coordinates;

  PointLayout(int coordinates) {
    this.coordinates = coordinates;
  }

  /** The size of one point of {@code group}. */
  public int bytes(Group group) {
    int padding = this == EIP2537 ? EIP2537_PADDING * group.degree() : 0;
    return coordinates * (padding + group.coordinateBytes());
  }

  /** Whether it holds x alone. */
  public boolean isCompressed() {
    return coordinates == 1;
  }
}
