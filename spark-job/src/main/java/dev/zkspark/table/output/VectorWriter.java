package dev.zkspark.table.output;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.table.Key;
import dev.zkspark.table.Tasks;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.PlainWriter;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes rows of index and either point or scalar, perhaps after a key, in bounded memory. */
public final class VectorWriter extends PartWriter {
  /** Every row repeats its key, which may be long. */
  private static final int KEY_BYTES_AT_ONCE = 1 << 22;

  private final @Nullable Field keys;

  VectorWriter(PlainWriter file, Part part, @Nullable Group group, @Nullable Field keys) {
    super(file, part, group);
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
    if (keys == null) {
      append(0, firstIndex, elements, elements.remaining() / elementBytes);
      return;
    }
    byte[] value = plain(keys, Objects.requireNonNull(key));
    int mostRows = Math.max(1, KEY_BYTES_AT_ONCE / value.length);
    int total = elements.remaining() / elementBytes;
    for (int done = 0; done < total; done += mostRows) {
      int rows = Math.min(mostRows, total - done);
      putKey(value, rows);
      append(1, firstIndex + done, elements, rows);
    }
  }

  private void append(int indexColumn, long firstIndex, ByteBuffer elements, int rows) {
    Tasks.stopIfCancelled();
    putIndexes(indexColumn, firstIndex, rows);
    int bytes = rows * elementBytes;
    file.room(indexColumn + 1, bytes).put(elements.slice(elements.position(), bytes));
    elements.position(elements.position() + bytes);
    file.added(rows);
  }
}
