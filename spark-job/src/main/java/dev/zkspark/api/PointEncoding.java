package dev.zkspark.api;

/** How a table holds affine points. Where one may be compressed, its length says if it is. */
public enum PointEncoding {
  /** The default on BLS12-381, and for it alone: big-endian, with three flags in the first byte. */
  ZCASH,
  /** For BLS12-381 alone: big-endian, with each coordinate padded to 64 bytes. */
  EIP2537,
  /** Little-endian coordinates in Montgomery form. */
  MONTGOMERY,
  /** Little-endian coordinates. */
  LITTLE_ENDIAN,
  /**
   * The default on BN254, and for it alone: big-endian, with two flags in the first byte.
   * Uncompressed, these are the bytes of EIP-196 and EIP-197.
   */
  GNARK,
  /** Little-endian, with flags in the last byte. On BLS12-381, that of arkworks before 0.4. */
  ARKWORKS
}
