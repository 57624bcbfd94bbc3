package dev.zkspark.compute;

import dev.zkspark.curve.Point;
import java.nio.IntBuffer;
import java.util.List;

/**
 * Many MSMs at once: submit up to {@link #capacity} rows, each with the key of its MSM and in any
 * order, take the sums, clear, and repeat. An MSM that spans several rounds is the sum of its
 * parts.
 *
 * <p>Bad rows are reported as by {@link MsmSession}, counted from the last {@link #clear}.
 */
public interface BatchSession extends AutoCloseable {
  /** The most rows between two calls of {@link #clear}. */
  int capacity();

  /** Where to stage points. A session over {@link Bases} has no such column, and throws. */
  EncodedColumn<PointLayout> points();

  /** Where to stage scalars. Every staging buffer has the capacity of this column. */
  EncodedColumn<ScalarLayout> scalars();

  /** Element i is the key of staged row i, from 0 and below the spec's {@code keys}. */
  IntBuffer keys();

  /**
   * Element i is the position of staged row i's point among the {@link Bases}, if there are any.
   */
  IntBuffer positions();

  /** Takes the staged rows and empties the columns. */
  void submit();

  /**
   * The MSM of each key below {@code keys}, which exceeds every key submitted. The rows stay
   * decoded in the back end's memory, so that a second call does the arithmetic alone.
   */
  List<Point> sums(int keys);

  /** Forgets the submitted rows. */
  void clear();

  @Override
  void close();
}
