package dev.zkspark.compute;

import dev.zkspark.curve.Point;
import java.util.List;

/**
 * One streaming MSM: stage rows in both columns, submit them, repeat, then finish.
 *
 * <p>Rows are checked in large batches, so a {@link BadRowException} may name a row submitted
 * earlier. It names the first bad row, the point before the scalar. The session can then only be
 * closed.
 */
public interface MsmSession extends AutoCloseable {
  /** Where to stage points. The same column serves the whole session. */
  EncodedColumn<PointLayout> points();

  /** Where to stage scalars. It has the capacity of {@link #points}. */
  EncodedColumn<ScalarLayout> scalars();

  /** Takes the staged rows, of which both columns hold the same number, and empties the columns. */
  void submit();

  /** For each window of the spec, lowest first: the sum of digit times point over all rows. */
  List<Point> finish();

  @Override
  void close();
}
