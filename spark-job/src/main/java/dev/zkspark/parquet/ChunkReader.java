package dev.zkspark.parquet;

import dev.zkspark.parquet.Pages.Page;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.UnreadableException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Reads a range of one chunk's rows, holding one page and the dictionary at a time. Pages before
 * the range are passed over by their headers, so a chunk of any size can be shared among tasks.
 */
public final class ChunkReader implements AutoCloseable {
  /** Some writers fill a page with up to 100 MiB of narrow values. */
  private static final int LARGEST_DIRECT_BYTES = 1 << 27;

  private final Pages pages;
  private final ParquetColumn column;
  private final Leaf leaf;
  private final long startRow;
  private final long endRow;
  private long nextPageRow;
  private boolean atNull;

  /**
   * The values of {@code count} consecutive rows, at least one.
   *
   * @param values must all be consumed before the next page is read, which invalidates them
   */
  public record PageValues(Values values, int count) {}

  /** Reads the chunk's rows in [startRow, endRow), counted from the start of the file. */
  public ChunkReader(
      FileInput file, ParquetColumn column, Chunk chunk, long startRow, long endRow) {
    this.column = column;
    this.leaf = Leaf.of(column);
    this.pages = new Pages(file, leaf, new LeafChunk(chunk, chunk.rows()), LARGEST_DIRECT_BYTES);
    this.startRow = startRow;
    this.endRow = endRow;
    this.nextPageRow = chunk.firstRow();
  }

  /**
   * The rows up to the end of the next page or of the range, or up to a null.
   *
   * @throws UnreadableException if the next row is null or lies in a damaged page
   */
  public PageValues next() {
    while (!atNull) {
      PageValues found = read(pages.next());
      if (found != null) {
        return found;
      }
    }
    throw new UnreadableException("the value is null");
  }

  /** The page's rows in the range, up to the first null value. Returns null if there are none. */
  private @Nullable PageValues read(Page page) {
    long firstRow = nextPageRow;
    nextPageRow += page.header().entries();
    if (nextPageRow <= startRow) {
      page.body().skip();
      return null;
    }
    int skipped = (int) Math.max(0, startRow - firstRow);
    int wanted = (int) (Math.min(nextPageRow, endRow) - firstRow) - skipped;
    if (wanted == page.header().entries() && canStream(page)) {
      return new PageValues(new StreamedValues(page.body(), column.width()), wanted);
    }
    return decode(page.header(), pages.load(page), skipped, wanted);
  }

  /** Whether the values can be copied straight from the file. If so, the levels are consumed. */
  private boolean canStream(Page page) {
    DataPage header = page.header();
    long levelBytes = page.body().size() - (long) header.entries() * column.width();
    boolean verbatim =
        page.codec() == CompressionCodec.UNCOMPRESSED && header.encoding() == Encoding.PLAIN;
    if (!verbatim
        || column.kind() != ParquetColumn.Kind.BINARY
        || column.width() == 0
        || levelBytes < 0) {
      return false;
    }
    ByteBuffer start = pages.loadStart(page, (int) levelBytes);
    ByteBuffer levels = header.takeLevels(start, leaf).definitions();
    boolean whole =
        start.position() == levelBytes
            && (!header.version2() || header.levelBytes() == levelBytes)
            && (!column.optional()
                || (levels.hasRemaining()
                    && new RunLengths(levels, 1).leadingOnes(header.entries())
                        == header.entries()));
    if (!whole) {
      page.body().rewind();
    }
    return whole;
  }

  private @Nullable PageValues decode(DataPage page, ByteBuffer bytes, int skipped, int wanted) {
    RunLengths levels = new RunLengths(page.takeLevels(bytes, leaf).definitions(), 1);
    int valuesBefore = skipped;
    int count = wanted;
    if (column.optional()) {
      for (int row = 0; row < skipped; row++) {
        valuesBefore -= levels.next() == 1 ? 0 : 1;
      }
      count = levels.leadingOnes(wanted);
      atNull = count < wanted;
    }
    if (count == 0) {
      return null;
    }
    Values values = pages.values(page, bytes);
    for (int i = 0; i < valuesBefore; i++) {
      values.next();
    }
    return new PageValues(values, count);
  }

  /** Releases the reader's memory. The file stays open. */
  @Override
  public void close() {
    pages.close();
  }
}
