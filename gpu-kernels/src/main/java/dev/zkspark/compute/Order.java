package dev.zkspark.compute;

/** How the 2^k elements of a transform are arranged. */
public enum Order {
  NATURAL,
  BIT_REVERSED;

  /** The index of the element at {@code position}; equally, the position of that index. */
  public long indexAt(long position, int logSize) {
    return this == NATURAL || logSize == 0
        ? position
        : Long.reverse(position) >>> (Long.SIZE - logSize);
  }
}
