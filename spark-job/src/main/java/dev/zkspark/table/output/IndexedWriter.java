package dev.zkspark.table.output;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.table.Tasks;
import dev.zkspark.table.parquet.PlainWriter;

/** Writes consecutive rows of index, point and scalar to one part, in bounded memory. */
public final class IndexedWriter extends PartWriter {
  private long nextIndex;

  IndexedWriter(PlainWriter file, Part part, Group group, long firstIndex) {
    super(file, part, group);
    this.nextIndex = firstIndex;
  }

  /**
   * Appends {@code rows} rows from the start of both arrays, which the caller may then reuse.
   *
   * @param points in the uncompressed Zcash encoding
   * @param scalars big-endian
   */
  public void write(byte[] points, byte[] scalars, int rows) {
    Tasks.stopIfCancelled();
    putIndexes(0, nextIndex, rows);
    nextIndex += rows;
    int pointBytes = rows * elementBytes;
    file.room(1, pointBytes).put(points, 0, pointBytes);
    int scalarBytes = rows * ScalarLayout.BYTES;
    file.room(2, scalarBytes).put(scalars, 0, scalarBytes);
    file.added(rows);
  }
}
