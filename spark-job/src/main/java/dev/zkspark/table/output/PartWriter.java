package dev.zkspark.table.output;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.PlainWriter;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.table.Key;
import dev.zkspark.table.files.TableFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file of a table in zkspark's own format, in bounded memory. Its columns are, in order:
 * an optional key, an optional {@link Shape#INDEX}, and one or more of fixed width, such as point
 * and scalar.
 */
public final class PartWriter implements AutoCloseable {
  /** Limits the key bytes added at once, since every row repeats its key, which may be long. */
  private static final int KEY_BYTES_AT_ONCE = 1 << 22;

  private final Part part;
  private final PlainWriter file;
  private final List<ParquetColumn> columns;
  private final ElementKind kind;

  /** Starts part {@code number}. {@code kind} is that of its points, if it has any. */
  public PartWriter(PartFiles parts, int number, List<ParquetColumn> columns, ElementKind kind) {
    this.part = PartFiles.attempt(number);
    this.file = new PlainWriter(parts.open(part), columns);
    this.columns = columns;
    this.kind = kind;
  }

  /** Starts part {@code number} of a result. */
  public PartWriter(PartFiles parts, int number, Shape shape) {
    this(parts, number, shape.columns(), shape.kind());
  }

  /**
   * Appends rows that share a key and have consecutive indexes.
   *
   * @param key null unless the table has keys
   * @param firstIndex the first row's index; ignored if the table has no index column
   * @param values the rows' values for each column of fixed width, which are all consumed
   */
  public void write(@Nullable Key key, long firstIndex, ByteBuffer... values) {
    int firstValue = columns.size() - values.length;
    byte[] plainKey = key == null ? new byte[0] : plain(key, columns.get(0));
    int total = values[0].remaining() / columns.get(firstValue).width();
    int mostRows = key == null ? total : Math.max(1, KEY_BYTES_AT_ONCE / plainKey.length);
    for (int done = 0; done < total; done += mostRows) {
      Tasks.stopIfCancelled();
      int rows = Math.min(mostRows, total - done);
      int column = 0;
      if (key != null) {
        putKey(column++, plainKey, rows);
      }
      if (column < firstValue) {
        putIndexes(column++, firstIndex + done, rows);
      }
      for (ByteBuffer source : values) {
        int bytes = rows * columns.get(column).width();
        file.room(column++, bytes).put(source.slice(source.position(), bytes));
        source.position(source.position() + bytes);
      }
      file.added(rows);
    }
  }

  /** Completes the file. */
  public Part finish() {
    file.finish(TableFormat.notes(kind, columns));
    return part;
  }

  @Override
  public void close() {
    file.close();
  }

  private void putKey(int column, byte[] plainKey, int rows) {
    ByteBuffer keys = file.room(column, rows * plainKey.length);
    for (int row = 0; row < rows; row++) {
      keys.put(plainKey);
    }
  }

  private void putIndexes(int column, long first, int rows) {
    ByteBuffer indexes = file.room(column, rows * Long.BYTES);
    for (int row = 0; row < rows; row++) {
      indexes.putLong(first + row);
    }
  }

  /** The key in Parquet's PLAIN encoding: little-endian, and text after its length. */
  private static byte[] plain(Key key, ParquetColumn column) {
    if (column.kind() == ParquetColumn.Kind.TEXT) {
      byte[] text = key.bytes();
      return littleEndian(Integer.BYTES + text.length).putInt(text.length).put(text).array();
    }
    return Arrays.copyOf(littleEndian(Long.BYTES).putLong(key.number()).array(), column.width());
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
