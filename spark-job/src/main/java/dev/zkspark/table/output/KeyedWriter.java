package dev.zkspark.table.output;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.table.Key;
import dev.zkspark.table.files.TableFormat;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.PlainWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** Writes rows of key and point to one part, in bounded memory. */
public final class KeyedWriter implements AutoCloseable {
  private final PlainWriter file;
  private final Part part;
  private final Group group;
  private final Field keys;

  KeyedWriter(PlainWriter file, Part part, Group group, Field keys) {
    this.file = file;
    this.part = part;
    this.group = group;
    this.keys = keys;
  }

  /** Appends one row, whose point is in the uncompressed Zcash encoding. */
  public void write(Key key, byte[] point) {
    putKey(file, keys, key, 1);
    int pointBytes = PointLayout.ZCASH_UNCOMPRESSED.bytes(group);
    file.room(1, pointBytes).put(point, 0, pointBytes);
    file.added(1);
  }

  /** Appends a key to the file's first column, {@code rows} times. */
  static void putKey(PlainWriter file, Field keys, Key key, int rows) {
    byte[] value = plain(keys, key);
    ByteBuffer column = file.room(0, Math.multiplyExact(rows, value.length));
    for (int row = 0; row < rows; row++) {
      column.put(value);
    }
  }

  private static byte[] plain(Field keys, Key key) {
    if (keys.kind() == Field.Kind.TEXT) {
      byte[] text = Objects.requireNonNull(key.text()).getBytes(StandardCharsets.UTF_8);
      return littleEndian(Integer.BYTES + text.length).putInt(text.length).put(text).array();
    }
    return Arrays.copyOf(littleEndian(Long.BYTES).putLong(key.number()).array(), keys.width());
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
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
