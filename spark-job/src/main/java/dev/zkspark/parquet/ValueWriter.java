package dev.zkspark.parquet;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Writes rows of any schema. Its row groups are small, so that any reader can afford wide rows. */
public final class ValueWriter implements AutoCloseable {
  private static final int ROW_GROUP_BYTES = 1 << 22;
  private static final int PAGE_BYTES = 1 << 20;

  private final FileOutput out;
  private final List<ColumnType> columns;
  private final List<List<Value>> pending = new ArrayList<>();
  private long pendingBytes;

  /** Starts a Parquet file in {@code file}, which this writer closes. */
  public ValueWriter(OutputStream file, List<ColumnType> columns) {
    this.out = new FileOutput(file, columns);
    this.columns = columns;
  }

  /**
   * Appends rows, which all go to one row group. Their bytes must not change before a {@link
   * #flush}.
   */
  public void write(List<List<Value>> rows) {
    pending.addAll(rows);
    pendingBytes += rows.stream().flatMap(List::stream).mapToLong(Value::heapBytes).sum();
    if (pendingBytes >= ROW_GROUP_BYTES) {
      writeRowGroup();
    }
  }

  /** Ends the row group, so that the writer holds no row. */
  public void flush() {
    if (!pending.isEmpty()) {
      writeRowGroup();
    }
  }

  /** Writes the last rows and the footer, and closes the file. */
  public void finish() {
    flush();
    out.finish(Map.of());
  }

  private void writeRowGroup() {
    for (int column = 0; column < columns.size(); column++) {
      List<Leaf> leaves = columns.get(column).leaves();
      for (int leaf = 0; leaf < leaves.size(); leaf++) {
        writeChunk(leaves.get(leaf), column, leaf);
      }
    }
    out.endRowGroup(pending.size());
    pending.clear();
    pendingBytes = 0;
  }

  private void writeChunk(Leaf leaf, int column, int place) {
    for (Iterator<List<Value>> rows = pending.iterator(); rows.hasNext(); ) {
      LeafPage page = new LeafPage(leaf);
      while (rows.hasNext() && page.valueBytes() < PAGE_BYTES) {
        rows.next().get(column).leaves.get(place).forEach(page::add);
      }
      page.writeTo(out);
    }
    out.endChunk();
  }

  /** Closes the file, finished or not. */
  @Override
  public void close() {
    out.close();
  }
}
