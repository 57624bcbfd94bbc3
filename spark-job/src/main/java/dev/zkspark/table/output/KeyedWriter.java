package dev.zkspark.table.output;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.table.Key;
import dev.zkspark.table.files.TableFormat;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.PlainWriter;
import java.nio.charset.StandardCharsets;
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
    if (keys.kind() == Field.Kind.TEXT) {
      byte[] text = Objects.requireNonNull(key.text()).getBytes(StandardCharsets.UTF_8);
      file.room(0, Integer.BYTES + text.length).putInt(text.length).put(text);
    } else if (keys.width() == Long.BYTES) {
      file.room(0, Long.BYTES).putLong(key.number());
    } else {
      file.room(0, Integer.BYTES).putInt((int) key.number());
    }
    int pointBytes = PointLayout.ZCASH_UNCOMPRESSED.bytes(group);
    file.room(1, pointBytes).put(point, 0, pointBytes);
    file.added(1);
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
