package dev.zkspark.formats;

import java.nio.ByteBuffer;

/** Reads the terms of a circuit's matrices, one at a time and without an object for each. */
public interface Terms extends AutoCloseable {
  /**
   * Moves to the next term, or returns false if there is none. Refuses one outside the matrices.
   */
  boolean next();

  /** The term's matrix: {@link R1cs#A}, {@link R1cs#B} or {@link R1cs#C}. */
  int matrix();

  /** The term's constraint, counted from the circuit's first. */
  long row();

  /** The term's variable. */
  long wire();

  /** Writes the term's value, a little-endian number of 32 bytes, at an index of target. */
  void copyValue(ByteBuffer target, int index);

  @Override
  void close();
}
