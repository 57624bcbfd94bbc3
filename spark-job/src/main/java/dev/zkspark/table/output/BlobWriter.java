package dev.zkspark.table.output;

import dev.zkspark.polynomial.Blobs;
import dev.zkspark.table.Key;
import dev.zkspark.table.Tasks;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.PlainWriter;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes rows of name and blob to one part, in bounded memory. */
public final class BlobWriter extends PartWriter {
  private static final Field NAME = Field.text("name");

  static final List<Field> FIELDS = List.of(NAME, Field.binary("blob", Blobs.BYTES));

  BlobWriter(PlainWriter file, Part part) {
    super(file, part, null);
  }

  /** Appends one row, and consumes {@code blob}. */
  public void write(String name, ByteBuffer blob) {
    Tasks.stopIfCancelled();
    putKey(plain(NAME, Key.of(name)), 1);
    file.room(1, Blobs.BYTES).put(blob);
    file.added(1);
  }
}
