package dev.zkspark.table;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/**
 * A file taken apart. It is put together with true offsets whatever is done to a part, so that
 * damage reaches the code which decodes that part.
 */
final class ParquetParts {
  private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

  /** A page's header and stored bytes. */
  static final class Page {
    final PageHeader header;
    UnaryOperator<byte[]> onHeaderBytes = UnaryOperator.identity();
    private byte[] body;

    private Page(ByteArrayInputStream chunk) throws IOException {
      header = Util.readPageHeader(chunk);
      body = chunk.readNBytes(header.getCompressed_page_size());
    }

    /** The sizes in the header follow. Its checksum does not. */
    void changeBody(UnaryOperator<byte[]> change) {
      byte[] changed = change.apply(body);
      if (header.getUncompressed_page_size() == body.length) {
        header.setUncompressed_page_size(changed.length);
      }
      header.setCompressed_page_size(changed.length);
      body = changed;
    }
  }

  /** The pages of each leaf of each row group. */
  final List<List<Page>> chunks = new ArrayList<>();

  Consumer<FileMetaData> onFooter = footer -> {};
  UnaryOperator<byte[]> onFooterBytes = UnaryOperator.identity();
  UnaryOperator<byte[]> onFileBytes = UnaryOperator.identity();
  private final FileMetaData footer;

  ParquetParts(byte[] file) {
    try {
      int size = BytesUtils.readIntLittleEndian(file, file.length - 8);
      footer = Util.readFileMetaData(new ByteArrayInputStream(file, file.length - 8 - size, size));
      for (ColumnMetaData column : columns(footer)) {
        int start =
            (int)
                (column.isSetDictionary_page_offset()
                    ? column.getDictionary_page_offset()
                    : column.getData_page_offset());
        ByteArrayInputStream chunk =
            new ByteArrayInputStream(file, start, (int) column.getTotal_compressed_size());
        List<Page> pages = new ArrayList<>();
        while (chunk.available() > 0) {
          pages.add(new Page(chunk));
        }
        chunks.add(pages);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<ColumnMetaData> columns(FileMetaData footer) {
    return footer.getRow_groups().stream()
        .flatMap(group -> group.getColumns().stream())
        .map(ColumnChunk::getMeta_data)
        .toList();
  }

  List<Page> pages() {
    return chunks.stream().flatMap(List::stream).toList();
  }

  byte[] assemble() {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ByteArrayOutputStream part = new ByteArrayOutputStream();
    try {
      file.write(MAGIC);
      Iterator<List<Page>> pages = chunks.iterator();
      for (ColumnMetaData column : columns(footer)) {
        column.setData_page_offset(file.size()).unsetDictionary_page_offset();
        for (Page page : pages.next()) {
          Util.writePageHeader(page.header, part);
          file.write(page.onHeaderBytes.apply(part.toByteArray()));
          file.write(page.body);
          part.reset();
        }
        column.setTotal_compressed_size(file.size() - column.getData_page_offset());
      }
      onFooter.accept(footer);
      Util.writeFileMetaData(footer, part);
      byte[] footerBytes = onFooterBytes.apply(part.toByteArray());
      file.write(footerBytes);
      BytesUtils.writeIntLittleEndian(file, footerBytes.length);
      file.write(MAGIC);
      return onFileBytes.apply(file.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
