package dev.zkspark.table.parquet;

import static dev.zkspark.table.parquet.UnreadableException.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Hands parquet-java's decoders one page at a time. Its own reader would first load the whole
 * chunk, which may have gigabytes.
 */
final class LeafPages implements PageReader, AutoCloseable {
  private static final int WINDOW_BYTES = 1 << 13;

  private final Scratch window = new Scratch();
  private final PageRoom stored = new PageRoom();
  private final PageRoom expanded = new PageRoom();
  private final PageRoom dictionaryRoom = new PageRoom();
  private final ChunkInput input;
  private final Chunk chunk;
  private long entries;
  private @Nullable DictionaryPage dictionary;
  private @Nullable PageHeader pending;

  LeafPages(FileInput file, LeafChunk leaf) {
    chunk = leaf.pages();
    entries = leaf.entries();
    input = new ChunkInput(file, chunk, window.take(WINDOW_BYTES));
  }

  /** Passes over the pages that lie within the first {@code unwanted} entries; counts theirs. */
  long start(long unwanted) {
    PageHeader header = readHeader();
    if (header.getType() == PageType.DICTIONARY_PAGE) {
      dictionary =
          new DictionaryPage(
              BytesInput.from(load(header, true, 0, dictionaryRoom)),
              header.getDictionary_page_header().getNum_values(),
              encoding(header.getDictionary_page_header().getEncoding()));
      header = readHeader();
    }
    long skipped = 0;
    while (skipped + entriesOf(header) <= unwanted) {
      skipped += entriesOf(header);
      new PageBody(input, header).skip();
      header = readHeader();
    }
    pending = header;
    entries -= skipped;
    return skipped;
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    return dictionary;
  }

  @Override
  public long getTotalValueCount() {
    return entries;
  }

  @Override
  public org.apache.parquet.column.page.DataPage readPage() {
    PageHeader header = pending == null ? readHeader() : pending;
    pending = null;
    while (entriesOf(header) == 0) {
      new PageBody(input, header).skip();
      header = readHeader();
    }
    return header.getType() == PageType.DATA_PAGE ? version1(header) : version2(header);
  }

  private DataPageV1 version1(PageHeader header) {
    DataPageHeader page = header.getData_page_header();
    return new DataPageV1(
        BytesInput.from(load(header, true, 0, expanded)),
        page.getNum_values(),
        header.getUncompressed_page_size(),
        null,
        encoding(page.getRepetition_level_encoding()),
        encoding(page.getDefinition_level_encoding()),
        encoding(page.getEncoding()));
  }

  private DataPageV2 version2(PageHeader header) {
    DataPageHeaderV2 page = header.getData_page_header_v2();
    int repetition = page.getRepetition_levels_byte_length();
    int levels = repetition + page.getDefinition_levels_byte_length();
    ByteBuffer bytes = load(header, page.isIs_compressed(), levels, expanded);
    return DataPageV2.uncompressed(
        page.getNum_rows(),
        page.getNum_nulls(),
        page.getNum_values(),
        BytesInput.from(bytes.slice(0, repetition)),
        BytesInput.from(bytes.slice(repetition, levels - repetition)),
        encoding(page.getEncoding()),
        BytesInput.from(bytes.slice(levels, bytes.limit() - levels)),
        null);
  }

  private ByteBuffer load(PageHeader header, boolean compressed, int rawBytes, PageRoom room) {
    PageBody body = new PageBody(input, header);
    if (!compressed || chunk.codec() == CompressionCodec.UNCOMPRESSED) {
      return body.read(room.take(body.size()));
    }
    int size = header.getUncompressed_page_size();
    require(size >= 0 && size <= chunk.uncompressedBytes(), "a page is larger than its column");
    ByteBuffer source = body.read(stored.take(body.size()));
    ByteBuffer page = room.take(size).put(0, source, 0, rawBytes);
    if (size > rawBytes) {
      Decompressor.expand(
          chunk.codec(),
          source.slice(rawBytes, body.size() - rawBytes),
          page.slice(rawBytes, size - rawBytes));
    }
    return page;
  }

  private PageHeader readHeader() {
    require(input.remaining() > 0, "a column ends before its last row");
    try {
      return Util.readPageHeader(input);
    } catch (IOException e) {
      throw UnreadableException.damaged("a page's header cannot be parsed");
    }
  }

  private static int entriesOf(PageHeader header) {
    int count =
        switch (header.getType()) {
          case DATA_PAGE -> header.getData_page_header().getNum_values();
          case DATA_PAGE_V2 -> header.getData_page_header_v2().getNum_values();
          default -> throw UnreadableException.damaged("a page is of no known kind");
        };
    require(count >= 0, "a page holds an impossible count");
    return count;
  }

  private static org.apache.parquet.column.Encoding encoding(Encoding stored) {
    return org.apache.parquet.column.Encoding.valueOf(stored.name());
  }

  @Override
  public void close() {
    window.close();
    stored.close();
    expanded.close();
    dictionaryRoom.close();
  }
}
