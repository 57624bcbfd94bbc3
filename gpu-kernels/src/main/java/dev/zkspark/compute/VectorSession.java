package dev.zkspark.compute;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/**
 * Named vectors of scalars or points that stay in a back end's memory from one step to the next.
 * Rows go into the {@link #input} vector and come out of it by position, so that transposing a tile
 * is the back end's work.
 *
 * <p>Every element of the input starts as zero, or infinity. Those of other vectors have no defined
 * value until a step writes them. Bad rows are reported as by {@link MsmSession}, counted from the
 * last {@link #clear}, when they are submitted or by the next step. The session is usable again
 * once its staging column and input have been cleared.
 */
public interface VectorSession extends AutoCloseable {
  /** How many problems there is room for: at most the spec's batch. */
  int batch();

  /** The vector that the spec declared by this name. */
  Vector vector(String name);

  /** The vector that staged rows go to. */
  default Vector input() {
    return vector(VectorSpec.INPUT);
  }

  /** As {@link #vector}, for one of scalars. */
  default ScalarVector scalarVector(String name) {
    return (ScalarVector) vector(name);
  }

  /** As {@link #vector}, for one of points. */
  default PointVector pointVector(String name) {
    return (PointVector) vector(name);
  }

  /**
   * Where to stage points. If the input is of scalars, there is no such column, and this throws.
   */
  EncodedColumn<PointLayout> points();

  /**
   * Where to stage scalars. If the input is of points, there is no such column, and this throws.
   */
  EncodedColumn<ScalarLayout> scalars();

  /** Element i is the position of row i, staged or read. It has the staging column's capacity. */
  IntBuffer positions();

  /**
   * Puts the staged rows at their {@link #positions} in the input, and empties the column. No
   * position may be given twice between two steps or reads.
   */
  void submit();

  /**
   * As {@link #submit}, where a row's position is the number of rows given before it since {@link
   * #clear}.
   */
  void append();

  /**
   * The input's elements at the first {@code rows} of {@link #positions}, end to end: big-endian
   * scalars or uncompressed points. Nothing may be staged, and the buffer is valid until the next
   * call.
   */
  default ByteBuffer read(int rows) {
    return input() instanceof PointVector
        ? read(rows, PointLayout.UNCOMPRESSED)
        : read(rows, ScalarLayout.BIG_ENDIAN);
  }

  /** As {@link #read(int)} over points, in a layout within {@link ColumnSpec#widestRead}. */
  ByteBuffer read(int rows, PointLayout layout);

  /** As {@link #read(int)} over scalars. */
  ByteBuffer read(int rows, ScalarLayout layout);

  /**
   * Starts to load a matrix into the room that {@link VectorSpec#withMatrix} declared, in place of
   * the one before. Such a matrix and its loader need no closing.
   */
  MatrixLoader loadMatrix();

  /** Makes every element of the input zero again, and counts rows from 0. */
  void clear();

  /**
   * Overwrites the session's vectors with zeros, and on a card all its tables and scratch memory,
   * which later sessions would get as they are. It is for a session that was given a secret. Only
   * reads and {@link #close} may follow it.
   */
  void wipe();

  @Override
  void close();
}
