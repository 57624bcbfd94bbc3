package dev.zkspark.table.parquet;

import static dev.zkspark.table.parquet.UnreadableException.require;

import java.nio.ByteBuffer;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/**
 * What a data page's header says, in either version.
 *
 * @param levelBytes in version 2, the size of the levels, which are never compressed; version 1
 *     compresses them with the values, after their own length
 * @param compressed false for a page that opts out of its chunk's codec
 */
record DataPage(
    int rows,
    Encoding encoding,
    boolean version2,
    int repetitionBytes,
    int levelBytes,
    boolean compressed) {

  static DataPage of(PageHeader header, Field field) {
    if (header.getType() == PageType.DATA_PAGE) {
      require(header.isSetData_page_header(), "a page's header is incomplete");
      DataPageHeader page = header.getData_page_header();
      if (field.optional() && page.getDefinition_level_encoding() != Encoding.RLE) {
        throw new UnreadableException("a page marks nulls in an encoding that is not supported");
      }
      return new DataPage(page.getNum_values(), page.getEncoding(), false, 0, 0, true);
    }
    require(header.isSetData_page_header_v2(), "a page's header is incomplete");
    DataPageHeaderV2 page = header.getData_page_header_v2();
    int repetition = page.getRepetition_levels_byte_length();
    int definition = page.getDefinition_levels_byte_length();
    int size = Math.min(header.getCompressed_page_size(), header.getUncompressed_page_size());
    require(
        repetition >= 0 && definition >= 0 && (long) repetition + definition <= size,
        "a page's levels overrun it");
    return new DataPage(
        page.getNum_values(),
        page.getEncoding(),
        true,
        repetition,
        repetition + definition,
        page.isIs_compressed());
  }

  /**
   * Takes the definition levels, which mark nulls, from the start of an expanded page.
   *
   * @return the levels, or an empty buffer where {@code page} is too short to hold them
   */
  ByteBuffer takeLevels(ByteBuffer page, Field field) {
    int start = repetitionBytes;
    long end = levelBytes;
    if (!version2 && field.optional()) {
      start = Integer.BYTES;
      end = page.limit() < start ? start : start + Integer.toUnsignedLong(page.getInt(0));
    }
    if (end > page.limit()) {
      return ByteBuffer.allocate(0);
    }
    page.position((int) end);
    return page.slice(start, (int) end - start);
  }
}
