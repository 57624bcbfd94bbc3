package dev.zkspark.table.parquet;

import static dev.zkspark.table.parquet.UnreadableException.require;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Reads a range of one chunk's rows, holding one page and the dictionary at a time. Pages before
 * the range are passed over by their headers, so a chunk of any size can be shared among tasks.
 */
public final class ChunkReader implements AutoCloseable {
  private static final int WINDOW_BYTES = 1 << 13;

  private final Scratch window = new Scratch();
  private final Scratch stored = new Scratch();
  private final Scratch expanded = new Scratch();
  private final Scratch dictionaryPage = new Scratch();
  private final ChunkInput input;
  private final Field field;
  private final Chunk chunk;
  private final long startRow;
  private final long endRow;
  private long nextPageRow;
  private @Nullable Dictionary dictionary;
  private boolean atNull;

  /**
   * The next {@code count} rows, at least one.
   *
   * @param values valid until the next run, before which all of them must be taken
   */
  public record Run(Values values, int count) {}

  /** A reader of those of the file's rows from {@code startRow} to {@code endRow} in the chunk. */
  public ChunkReader(FileInput file, Field field, Chunk chunk, long startRow, long endRow) {
    this.input = new ChunkInput(file, chunk, window.take(WINDOW_BYTES));
    this.field = field;
    this.chunk = chunk;
    this.startRow = startRow;
    this.endRow = endRow;
    this.nextPageRow = chunk.firstRow();
  }

  /**
   * The rows up to the end of the next page or of the range, or up to a null.
   *
   * @throws UnreadableException if the next row is null or lies in a damaged page
   */
  public Run next() {
    while (!atNull) {
      PageHeader header = readHeader();
      PageBody body = new PageBody(input, header);
      switch (header.getType()) {
        case DICTIONARY_PAGE -> readDictionary(header, body);
        case DATA_PAGE, DATA_PAGE_V2 -> {
          Run run = readData(header, body);
          if (run != null) {
            return run;
          }
        }
        default -> throw UnreadableException.damaged("a page is of no known kind");
      }
    }
    throw new UnreadableException("the value is null");
  }

  private PageHeader readHeader() {
    require(input.remaining() > 0, "a column ends before its last row");
    try {
      return Util.readPageHeader(input);
    } catch (UncheckedIOException | UnreadableException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw UnreadableException.damaged("a page's header cannot be parsed");
    }
  }

  private void readDictionary(PageHeader header, PageBody body) {
    require(header.isSetDictionary_page_header(), "a page's header is incomplete");
    int entries = header.getDictionary_page_header().getNum_values();
    ByteBuffer page = load(header, body, chunk.codec(), 0, dictionaryPage);
    dictionary = new Dictionary(page, entries, field.width());
  }

  /** The page's rows in the range, or null if it has none before a null. */
  private @Nullable Run readData(PageHeader header, PageBody body) {
    DataPage page = DataPage.of(header, field);
    long firstRow = nextPageRow;
    nextPageRow += page.rows();
    require(page.rows() >= 0 && nextPageRow <= chunk.endRow(), "a page holds too many rows");
    if (page.rows() == 0 || nextPageRow <= startRow) {
      body.skip();
      return null;
    }
    int skipped = (int) Math.max(0, startRow - firstRow);
    int wanted = (int) (Math.min(nextPageRow, endRow) - firstRow) - skipped;
    CompressionCodec codec = page.compressed() ? chunk.codec() : CompressionCodec.UNCOMPRESSED;
    if (codec == CompressionCodec.UNCOMPRESSED && wanted == page.rows() && canStream(page, body)) {
      return new Run(new StreamedValues(body, field.width()), wanted);
    }
    return decode(page, load(header, body, codec, page.levelBytes(), expanded), skipped, wanted);
  }

  /** Whether the page is levels and then every row's bytes. If so, its levels have been read. */
  private boolean canStream(DataPage page, PageBody body) {
    long levelBytes = body.size() - (long) page.rows() * field.width();
    boolean verbatim = field.kind() == Field.Kind.BINARY && field.width() > 0;
    if (!verbatim || page.encoding() != Encoding.PLAIN || levelBytes < 0) {
      return false;
    }
    ByteBuffer start = body.read(expanded.take((int) levelBytes));
    ByteBuffer levels = page.takeLevels(start, field);
    boolean whole =
        start.position() == levelBytes
            && (field.optional()
                ? levels.hasRemaining()
                    && new RunLengths(levels, 1).leadingOnes(page.rows()) == page.rows()
                : page.levelBytes() == levelBytes);
    if (!whole) {
      body.rewind();
    }
    return whole;
  }

  /** The whole page, expanded into {@code room}; its first {@code rawBytes} are not compressed. */
  private ByteBuffer load(
      PageHeader header, PageBody body, CompressionCodec codec, int rawBytes, Scratch room) {
    if (codec == CompressionCodec.UNCOMPRESSED) {
      return body.read(room.take(body.size()));
    }
    int size = header.getUncompressed_page_size();
    require(size >= 0 && size <= chunk.uncompressedBytes(), "a page is larger than its column");
    ByteBuffer source = body.read(stored.take(body.size()));
    ByteBuffer page = room.take(size).put(0, source, 0, rawBytes);
    if (size > rawBytes) {
      require(body.size() > rawBytes, Values.ENDS_EARLY);
      Decompressor.expand(
          codec,
          source.slice(rawBytes, body.size() - rawBytes),
          page.slice(rawBytes, size - rawBytes));
    }
    return page;
  }

  private @Nullable Run decode(DataPage page, ByteBuffer bytes, int skipped, int wanted) {
    RunLengths levels = new RunLengths(page.takeLevels(bytes, field), 1);
    int valuesBefore = skipped;
    int count = wanted;
    if (field.optional()) {
      for (int row = 0; row < skipped; row++) {
        valuesBefore -= levels.next() == 1 ? 0 : 1;
      }
      count = levels.leadingOnes(wanted);
      atNull = count < wanted;
    }
    if (count == 0) {
      return null;
    }
    Values values = values(page, bytes);
    for (int i = 0; i < valuesBefore; i++) {
      values.next();
    }
    return new Run(values, count);
  }

  private Values values(DataPage page, ByteBuffer bytes) {
    int width = field.width();
    boolean integers = field.kind() == Field.Kind.INTEGER;
    Values values =
        switch (page.encoding()) {
          case PLAIN -> new PlainValues(bytes, width);
          case PLAIN_DICTIONARY, RLE_DICTIONARY ->
              dictionary == null ? null : dictionary.lookUp(bytes);
          case DELTA_BINARY_PACKED ->
              integers ? DeltaValues.integers(bytes, page.rows(), width) : null;
          case DELTA_LENGTH_BYTE_ARRAY ->
              width == 0 ? DeltaValues.byteArrays(bytes, page.rows()) : null;
          case DELTA_BYTE_ARRAY ->
              integers ? null : DeltaValues.sharedPrefixes(bytes, page.rows(), width);
          case BYTE_STREAM_SPLIT -> SplitValues.of(bytes, width);
          default -> null;
        };
    if (values == null) {
      throw UnreadableException.damaged("a page's encoding does not fit its column");
    }
    return values;
  }

  /** Releases its memory. The file stays open. */
  @Override
  public void close() {
    window.close();
    stored.close();
    expanded.close();
    dictionaryPage.close();
  }
}
