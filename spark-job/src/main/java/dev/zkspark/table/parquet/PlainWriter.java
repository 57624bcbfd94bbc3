package dev.zkspark.table.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/**
 * Writes required columns as uncompressed PLAIN pages with checksums, holding one row group at a
 * time. Points and scalars look random, so no codec or dictionary would shrink them.
 */
public final class PlainWriter implements AutoCloseable {
  private static final int ROW_GROUP_BYTES = 1 << 24;
  private static final int PAGE_ROWS = 1 << 13;

  /** parquet-java warns of a writer that does not name itself in this form. */
  private static final String CREATED_BY = "zkspark version 1";

  private final CountingOutputStream out;
  private final List<Field> fields;
  private final ByteBuffer[] pending;
  private final List<RowGroup> groups = new ArrayList<>();
  private int pendingRows;

  /** A writer that takes over {@code file}. */
  public PlainWriter(OutputStream file, List<Field> fields) {
    this.out = new CountingOutputStream(new BufferedOutputStream(file));
    this.fields = List.copyOf(fields);
    this.pending = new ByteBuffer[fields.size()];
    Arrays.setAll(pending, column -> ByteBuffer.allocate(0));
    unchecked(() -> BytesUtils.writeIntLittleEndian(out, Footer.MAGIC));
  }

  /** A little-endian buffer, to which the caller must append {@code bytes} of PLAIN values. */
  public ByteBuffer room(int column, int bytes) {
    ByteBuffer buffer = pending[column];
    if (buffer.remaining() < bytes) {
      int capacity = Math.max(buffer.position() + bytes, 2 * buffer.capacity());
      pending[column] = ByteBuffer.allocate(capacity).put(buffer.flip());
    }
    return pending[column].order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Says that every column has been given {@code rows} more values. */
  public void added(int rows) {
    pendingRows += rows;
    if (Arrays.stream(pending).mapToLong(ByteBuffer::position).sum() >= ROW_GROUP_BYTES) {
      unchecked(this::writeRowGroup);
    }
  }

  /** Writes the last rows and a footer that holds {@code notes}, and closes the file. */
  public void finish(Map<String, String> notes) {
    unchecked(
        () -> {
          if (pendingRows > 0) {
            writeRowGroup();
          }
          long start = out.getByteCount();
          Util.writeFileMetaData(metadata(notes), out);
          BytesUtils.writeIntLittleEndian(out, (int) (out.getByteCount() - start));
          BytesUtils.writeIntLittleEndian(out, Footer.MAGIC);
          out.close();
        });
  }

  private FileMetaData metadata(Map<String, String> notes) {
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(new SchemaElement("schema").setNum_children(fields.size()));
    fields.forEach(field -> schema.add(field.toElement()));
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    FileMetaData metadata = new FileMetaData(1, schema, rows, groups).setCreated_by(CREATED_BY);
    new TreeMap<>(notes)
        .forEach(
            (key, value) -> metadata.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    return metadata;
  }

  private void writeRowGroup() throws IOException {
    long start = out.getByteCount();
    List<ColumnChunk> chunks = new ArrayList<>();
    for (int column = 0; column < pending.length; column++) {
      chunks.add(writeChunk(fields.get(column), pending[column]));
      pending[column].clear();
    }
    groups.add(new RowGroup(chunks, out.getByteCount() - start, pendingRows));
    pendingRows = 0;
  }

  private ColumnChunk writeChunk(Field field, ByteBuffer values) throws IOException {
    long start = out.getByteCount();
    int width = field.width();
    if (width == 0) {
      writePage(values, 0, values.position(), pendingRows);
    } else {
      for (int row = 0; row < pendingRows; row += PAGE_ROWS) {
        int rows = Math.min(PAGE_ROWS, pendingRows - row);
        writePage(values, row * width, rows * width, rows);
      }
    }
    long size = out.getByteCount() - start;
    return new ColumnChunk(start)
        .setMeta_data(
            new ColumnMetaData(
                field.type(),
                List.of(Encoding.PLAIN),
                List.of(field.name()),
                CompressionCodec.UNCOMPRESSED,
                pendingRows,
                size,
                size,
                start));
  }

  private void writePage(ByteBuffer values, int offset, int size, int rows) throws IOException {
    CRC32 crc = new CRC32();
    crc.update(values.slice(offset, size));
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, size, size)
            .setCrc((int) crc.getValue())
            .setData_page_header(
                new DataPageHeader(rows, Encoding.PLAIN, Encoding.RLE, Encoding.RLE));
    Util.writePageHeader(header, out);
    out.write(values.array(), values.arrayOffset() + offset, size);
  }

  /** Closes the file, finished or not. */
  @Override
  public void close() {
    unchecked(out::close);
  }

  private interface Writing {
    void run() throws IOException;
  }

  private static void unchecked(Writing writing) {
    try {
      writing.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
