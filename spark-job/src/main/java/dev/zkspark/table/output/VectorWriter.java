package dev.zkspark.table.output;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.table.Key;
import dev.zkspark.table.Tasks;
import dev.zkspark.table.files.TableFormat;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.PlainWriter;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes rows of index and either point or scalar, perhaps after a key, in bounded memory. */
public final class VectorWriter implements AutoCloseable {
  private final PlainWriter file;
  private final Part part;
  private final @Nullable Group group;
  private final @Nullable Field keys;

  VectorWriter(PlainWriter file, Part part, @Nullable Group group, @Nullable Field keys) {
    this.file = file;
    this.part = part;
    this.group = group;
    this.keys = keys;
  }

  /** The name of the column for points of {@code group}, or with null for scalars. */
  public static String elementColumn(@Nullable Group group) {
    return group == null ? "scalar" : "point";
  }

  /** The size of a value in that column. */
  public static int elementBytes(@Nullable Group group) {
    return group == null ? ScalarLayout.BYTES : PointLayout.ZCASH_UNCOMPRESSED.bytes(group);
  }

  /**
   * Appends rows with consecutive indexes.
   *
   * @param key null unless the table has keys
   * @param elements big-endian scalars or uncompressed Zcash points, which are all consumed
   */
  public void write(@Nullable Key key, long firstIndex, ByteBuffer elements) {
    Tasks.stopIfCancelled();
    int rows = elements.remaining() / elementBytes(group);
    int column = 0;
    if (keys != null) {
      KeyedWriter.putKey(file, keys, Objects.requireNonNull(key), rows);
      column++;
    }
    ByteBuffer indexes = file.room(column, rows * Long.BYTES);
    for (int row = 0; row < rows; row++) {
      indexes.putLong(firstIndex + row);
    }
    file.room(column + 1, elements.remaining()).put(elements);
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
