package dev.zkspark.compute;

import java.nio.IntBuffer;

/** Fills a {@link Matrix}. Values of r or more are reduced, so no term is bad. */
public interface MatrixLoader extends AutoCloseable {
  /** Where to stage the terms' values. */
  EncodedColumn<ScalarLayout> values();

  /** Element i is the row of staged term i, which is not negative. */
  IntBuffer rows();

  /** Element i is the column of staged term i, which is not negative. */
  IntBuffer columns();

  /** Takes the staged terms, for which the matrix must have room, and empties the column. */
  void submit();

  /** The submitted terms, which the caller now owns and which outlive this loader. */
  Matrix finish();

  @Override
  void close();
}
