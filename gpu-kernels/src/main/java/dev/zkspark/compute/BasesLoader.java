package dev.zkspark.compute;

import java.nio.IntBuffer;

/**
 * Fills a {@link Bases}: every position must be submitted once, in any order. A {@link
 * BadRowException} counts rows in the order of their submission.
 */
public interface BasesLoader extends AutoCloseable {
  /** Where to stage points. */
  EncodedColumn<PointLayout> points();

  /** Element i is the position of staged row i. */
  IntBuffer positions();

  /** Takes the staged rows and empties the column. */
  void submit();

  /** The loaded points, which the caller now owns and which outlive this loader. */
  Bases finish();

  @Override
  void close();
}
