package dev.zkspark.table.output;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.table.Tasks;
import dev.zkspark.table.files.TableFormat;
import dev.zkspark.table.parquet.PlainWriter;
import java.nio.ByteBuffer;

/** Writes consecutive rows of index, point and scalar to one part, in bounded memory. */
public final class IndexedWriter implements AutoCloseable {
  private final PlainWriter file;
  private final Part part;
  private final Group group;
  private long nextIndex;

  IndexedWriter(PlainWriter file, Part part, Group group, long firstIndex) {
    this.file = file;
    this.part = part;
    this.group = group;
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
    ByteBuffer indexes = file.room(0, rows * Long.BYTES);
    for (int row = 0; row < rows; row++) {
      indexes.putLong(nextIndex++);
    }
    int pointBytes = rows * PointLayout.ZCASH_UNCOMPRESSED.bytes(group);
    file.room(1, pointBytes).put(points, 0, pointBytes);
    int scalarBytes = rows * ScalarLayout.BYTES;
    file.room(2, scalarBytes).put(scalars, 0, scalarBytes);
    file.added(rows);
  }

  /** Completes the file. */
  public Part finish() {
    file.finish(TableFormat.notes(group));
    return part;
  }

  @Override
  public void close() {
    file.close();
  }
}
