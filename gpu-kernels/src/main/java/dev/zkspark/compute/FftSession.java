package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/**
 * An array of scalars or of points in a back end's memory, and the transforms over it. Rows go in
 * and come out by position, so that transposing a tile is the back end's work.
 *
 * <p>Every element starts as zero, or infinity. Bad rows are reported as by {@link MsmSession},
 * counted from the last {@link #clear}, by {@link #submit} or by the next call that uses the array.
 */
public interface FftSession extends AutoCloseable {
  /** Where to stage points. A session over scalars has no such column, and throws. */
  EncodedColumn<PointLayout> points();

  /** Where to stage scalars. A session over points has no such column, and throws. */
  EncodedColumn<ScalarLayout> scalars();

  /** Element i is the position of row i, staged or read. It has the staging column's capacity. */
  IntBuffer positions();

  /**
   * Puts the staged rows at their positions, and empties the column. No position may be given twice
   * between two calls of other methods.
   */
  void submit();

  /** Replaces the first elements by their transforms, and returns when that is done. */
  void transform(Transform transform);

  /**
   * The sum of the first {@code rows} elements, each times its weight. A sum of scalars comes as
   * that multiple of G1's generator, so that all sums are added and compared alike.
   */
  Point combination(int rows, Weights weights);

  /**
   * The elements at the first {@code rows} of {@link #positions}, end to end: big-endian scalars or
   * uncompressed Zcash points. Nothing may be staged, and the buffer is valid until the next call.
   */
  ByteBuffer read(int rows);

  /** As {@link #read(int)} over points, in a layout that is no wider than it or than the slots. */
  ByteBuffer read(int rows, PointLayout layout);

  /** As {@link #read(int)} over scalars. */
  ByteBuffer read(int rows, ScalarLayout layout);

  /** The first {@code count} points, end to end, however many reads that takes. */
  default byte[] readFirst(int count, Group group, PointLayout layout) {
    int width = layout.bytes(group);
    ByteBuffer points = ByteBuffer.allocate(count * width);
    IntBuffer positions = positions();
    for (int first = 0; first < count; first += positions.capacity()) {
      int rows = Math.min(positions.capacity(), count - first);
      for (int row = 0; row < rows; row++) {
        positions.put(row, first + row);
      }
      points.put(read(rows, layout).slice(0, rows * width));
    }
    return points.array();
  }

  /** Makes every element zero again. */
  void clear();

  @Override
  void close();
}
