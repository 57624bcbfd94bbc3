package dev.zkspark.table.output;

import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.Value;
import dev.zkspark.parquet.ValueWriter;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import java.util.List;

/**
 * Writes rows of any schema to one part. The file is not marked as zkspark's own, since columns
 * that are carried over from an input may be in any encoding.
 */
public final class RowWriter implements AutoCloseable {
  private final Part part;
  private final ValueWriter file;

  /** Starts part {@code number}. */
  public RowWriter(PartFiles parts, int number, List<ColumnType> columns) {
    part = PartFiles.attempt(number);
    file = new ValueWriter(parts.open(part), columns);
  }

  /** Appends rows, each with a value for every column. */
  public void write(List<List<Value>> rows) {
    file.write(rows);
  }

  /** Writes the rows that it holds, whose bytes may then change. */
  public void flush() {
    file.flush();
  }

  /** Completes the file. */
  public Part finish() {
    file.finish();
    return part;
  }

  @Override
  public void close() {
    file.close();
  }
}
