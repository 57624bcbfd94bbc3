package dev.zkspark.api;

/** How the 2^k rows of a vector are arranged. */
public enum Order {
  /** Element i is at position i. */
  NATURAL,
  /** Element i is at the position whose k bits are those of i, reversed. */
  BIT_REVERSED
}
