package dev.zkspark.table.parquet;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Reads a column of any type within one row group, nulls included, holding one page and the
 * dictionary of each leaf. {@link ChunkReader} is the quicker one for narrow, plain values.
 */
public final class ValueReader implements AutoCloseable {
  private final List<Leaf> leaves;
  private final List<LeafPages> pages = new ArrayList<>();
  private final List<LeafReader> readers = new ArrayList<>();
  private final long skippedRows;

  /**
   * Reads nothing yet.
   *
   * @param chunks of which it takes one for each of the column's leaves
   * @param skippedRows the rows of the group before the first that is wanted
   */
  public ValueReader(
      FileInput file, ColumnType column, Iterator<LeafChunk> chunks, long skippedRows) {
    this.leaves = column.leaves();
    this.skippedRows = skippedRows;
    leaves.forEach(leaf -> pages.add(new LeafPages(file, chunks.next())));
  }

  /**
   * The next row's value.
   *
   * @throws UnreadableException if a page is damaged
   */
  public Value next() {
    try {
      for (int leaf = readers.size(); leaf < leaves.size(); leaf++) {
        readers.add(new LeafReader(leaves.get(leaf), pages.get(leaf), skippedRows));
      }
      return new Value(readers.stream().map(LeafReader::next).toList());
    } catch (UnreadableException | UncheckedIOException e) {
      throw e;
    } catch (RuntimeException e) {
      throw UnreadableException.damaged("a page cannot be decoded");
    }
  }

  /** Releases its memory. The file stays open. */
  @Override
  public void close() {
    pages.forEach(LeafPages::close);
  }
}
