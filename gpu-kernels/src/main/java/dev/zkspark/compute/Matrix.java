package dev.zkspark.compute;

import dev.zkspark.curve.Curve;

/**
 * A sparse matrix of scalars in a back end's memory: a list of terms in any order, each a row, a
 * column and a value. Terms at the same place add up.
 */
public interface Matrix extends AutoCloseable {
  /** The memory that a term takes, on every back end. */
  int TERM_BYTES = 2 * Integer.BYTES + ScalarLayout.BYTES;

  /** The most terms in one matrix. */
  int MAX_TERMS = 1 << 30;

  /** The curve of the values. */
  Curve curve();

  /** The number of terms. */
  int terms();

  /** Frees the terms, once no session uses them. */
  @Override
  void close();
}
