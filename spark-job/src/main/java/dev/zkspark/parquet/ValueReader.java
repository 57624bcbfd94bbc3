package dev.zkspark.parquet;

import dev.zkspark.storage.FileInput;
import java.util.Iterator;
import java.util.List;

/**
 * Reads a column of any type within one row group, nulls included, holding one page and the
 * dictionary of each leaf. {@link ChunkReader} is faster for flat columns of narrow values.
 */
public final class ValueReader implements AutoCloseable {
  private final List<LeafReader> leaves;

  /**
   * Prepares to read a column. No bytes are read until {@link #next}.
   *
   * @param chunks the row group's chunks; one is consumed for each of the column's leaves
   * @param skippedRows the rows of the group before the first that is wanted
   */
  public ValueReader(
      FileInput file,
      ColumnType column,
      Iterator<LeafChunk> chunks,
      long skippedRows,
      ValueArrays arrays) {
    this.leaves =
        column.leaves().stream()
            .map(leaf -> new LeafReader(file, leaf, chunks.next(), skippedRows, arrays))
            .toList();
  }

  /**
   * The next row's value.
   *
   * @throws UnreadableException if a page is damaged
   */
  public Value next() {
    return new Value(leaves.stream().map(LeafReader::next).toList());
  }

  /** Releases the reader's memory. The file stays open. */
  @Override
  public void close() {
    leaves.forEach(LeafReader::close);
  }
}
