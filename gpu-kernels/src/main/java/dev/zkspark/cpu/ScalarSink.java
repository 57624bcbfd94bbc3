package dev.zkspark.cpu;

/** Where decoded scalars go. */
interface ScalarSink {
  /** Takes a scalar below r, and may overwrite {@code words}. */
  void set(int index, long[] words);
}
