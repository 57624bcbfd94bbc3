package dev.zkspark.api;

/** The two prime-order groups of BLS12-381. */
public enum Group {
  G1,
  G2
}
