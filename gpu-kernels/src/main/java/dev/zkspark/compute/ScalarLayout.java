package dev.zkspark.compute;

/** How one scalar is laid out in bytes. The kernels' codec lists these in the same order. */
public enum ScalarLayout {
  BIG_ENDIAN,
  LITTLE_ENDIAN,
  /** Little-endian, times 2^256 modulo r. */
  MONTGOMERY;

  /** The size of a scalar in every layout. */
  public static final int BYTES = 32;
}
