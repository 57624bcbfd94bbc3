package dev.zkspark.api;

/** The two prime-order groups of a {@link Curve}. */
public enum Group {
  G1,
  G2
}
