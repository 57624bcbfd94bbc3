package dev.zkspark.parquet;

import static dev.zkspark.storage.UnreadableException.require;

import dev.zkspark.parquet.Pages.Page;
import dev.zkspark.storage.FileInput;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.jspecify.annotations.Nullable;

/** Copies one leaf's entries out of its pages, a row at a time. */
final class LeafReader implements AutoCloseable {
  /** Writers end a page after a number of rows, so a page of blobs may have 128 MiB. */
  private static final int LARGEST_DIRECT_BYTES = 1 << 21;

  private final Leaf leaf;
  private final Pages pages;
  private final RunGatherer gatherer;
  private final long rows;
  private final long skippedRows;
  private long row;
  private @Nullable OpenPage current;

  /** Starts after {@code skippedRows} rows of the chunk, and reads nothing yet. */
  LeafReader(FileInput file, Leaf leaf, LeafChunk chunk, long skippedRows, ValueArrays arrays) {
    this.gatherer = new RunGatherer(arrays);
    this.leaf = leaf;
    this.pages = new Pages(file, leaf, chunk, LARGEST_DIRECT_BYTES);
    this.rows = chunk.pages().rows();
    this.skippedRows = skippedRows;
  }

  /** The next row's entries. A leaf without lists loads no page until a row needs it. */
  List<Value.Run> next() {
    List<Value.Run> runs;
    do {
      require(openPage().repetition == 0, "a column starts in the middle of a list");
      do {
        openPage().gatherEntry();
      } while (leaf.maxRepetition() > 0 && hasEntry() && openPage().repetition > 0);
      runs = gatherer.take();
    } while (row++ < skippedRows);
    require(row < rows || !hasEntry(), "a column has more rows than its row group");
    return runs;
  }

  private boolean hasEntry() {
    return pages.hasNext() || (current != null && current.left > 0);
  }

  /** The page of the next entry. */
  private OpenPage openPage() {
    if (current == null || current.left == 0) {
      Page page = pages.next();
      while (leaf.maxRepetition() == 0 && page.header().entries() <= skippedRows - row) {
        row += page.header().entries();
        page.body().skip();
        page = pages.next();
      }
      current = new OpenPage(page.header(), pages.load(page));
    }
    return current;
  }

  @Override
  public void close() {
    pages.close();
  }

  private final class OpenPage {
    private final DataPage page;
    private final ByteBuffer bytes;
    private final RunLengths repetitions;
    private final RunLengths definitions;
    private int left;

    /** The repetition level of the next entry. */
    private int repetition;

    /** Null until a value is needed, since a page of nulls may end after its levels. */
    private @Nullable Values values;

    OpenPage(DataPage page, ByteBuffer bytes) {
      this.page = page;
      this.bytes = bytes;
      DataPage.Levels levels = page.takeLevels(bytes, leaf);
      repetitions =
          new RunLengths(levels.repetitions(), BytesUtils.getWidthFromMaxInt(leaf.maxRepetition()));
      definitions =
          new RunLengths(levels.definitions(), BytesUtils.getWidthFromMaxInt(leaf.maxDefinition()));
      left = page.entries();
      repetition = level(repetitions, leaf.maxRepetition());
    }

    void gatherEntry() {
      int definition = level(definitions, leaf.maxDefinition());
      gatherer.add(repetition, definition, definition == leaf.maxDefinition() ? nextValue() : null);
      if (--left > 0) {
        repetition = level(repetitions, leaf.maxRepetition());
      }
    }

    private Values nextValue() {
      if (values == null) {
        values = pages.values(page, bytes);
      }
      values.next();
      return values;
    }

    /** Levels that can only be 0 are not stored. */
    private static int level(RunLengths levels, int max) {
      int level = max == 0 ? 0 : levels.next();
      require(level <= max, "a page nests a value deeper than its column");
      return level;
    }
  }
}
