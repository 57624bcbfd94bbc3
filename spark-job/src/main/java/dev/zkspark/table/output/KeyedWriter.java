package dev.zkspark.table.output;

import dev.zkspark.curve.Group;
import dev.zkspark.table.Key;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.PlainWriter;

/** Writes rows of key and point to one part, in bounded memory. */
public final class KeyedWriter extends PartWriter {
  private final Field keys;

  KeyedWriter(PlainWriter file, Part part, Group group, Field keys) {
    super(file, part, group);
    this.keys = keys;
  }

  /** Appends one row, whose point is in the uncompressed Zcash encoding. */
  public void write(Key key, byte[] point) {
    putKey(plain(keys, key), 1);
    file.room(1, elementBytes).put(point, 0, elementBytes);
    file.added(1);
  }
}
