package dev.zkspark.api;

/** How a table holds affine points. */
public enum PointEncoding {
  /**
   * Big-endian, with flags in the first byte. Each value's length says whether it is compressed.
   */
  ZCASH,
  /** Big-endian, with each coordinate padded to 64 bytes. */
  EIP2537,
  /** Little-endian coordinates in Montgomery form. */
  MONTGOMERY,
  /** Little-endian coordinates. */
  LITTLE_ENDIAN
}
