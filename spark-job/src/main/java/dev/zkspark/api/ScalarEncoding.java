package dev.zkspark.api;

/** How a binary or text column holds scalars. Numeric columns need no encoding. */
public enum ScalarEncoding {
  BIG_ENDIAN,
  LITTLE_ENDIAN,
  /** Little-endian, times 2^256 modulo r. */
  MONTGOMERY,
  /** Decimal digits, as text. */
  DECIMAL
}
