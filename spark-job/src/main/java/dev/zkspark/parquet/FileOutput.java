package dev.zkspark.parquet;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.commons.lang3.function.Failable;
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
 * Writes uncompressed PLAIN pages as a Parquet file, with checksums, row groups and a footer.
 *
 * <p>parquet-java's ParquetFileWriter cannot serve, since columns carried over from an input must
 * keep their types. It takes the schema as a MessageType, and the conversion changes some: 1.13
 * turns the null type into INT32, and 1.13 and 1.17 both mark an INTERVAL as the null type. 1.13,
 * which Spark 3.5 has, also copies every page to compute its checksum.
 */
final class FileOutput implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  /** parquet-java warns of a writer that does not name itself in this form. */
  private static final String CREATED_BY = "zkspark version 1";

  private final CountingOutputStream out;
  private final List<ColumnType> columns;
  private final List<Leaf> leaves;
  private final List<RowGroup> groups = new ArrayList<>();
  private final List<ColumnChunk> chunks = new ArrayList<>();
  private long chunkStart;
  private long chunkEntries;

  FileOutput(OutputStream file, List<ColumnType> columns) {
    this.out = new CountingOutputStream(new BufferedOutputStream(file, BUFFER_BYTES));
    this.columns = columns;
    this.leaves = columns.stream().flatMap(column -> column.leaves().stream()).toList();
    Failable.run(() -> BytesUtils.writeIntLittleEndian(out, Footer.MAGIC));
    chunkStart = out.getByteCount();
  }

  /** Writes a page whose levels and values are these heap buffers, end to end. */
  void writePage(List<ByteBuffer> buffers, int entries) {
    CRC32 crc = new CRC32();
    buffers.forEach(buffer -> crc.update(buffer.array(), buffer.arrayOffset(), buffer.limit()));
    int size = Math.toIntExact(buffers.stream().mapToLong(ByteBuffer::limit).sum());
    PageHeader header =
        new PageHeader(PageType.DATA_PAGE, size, size)
            .setCrc((int) crc.getValue())
            .setData_page_header(
                new DataPageHeader(entries, Encoding.PLAIN, Encoding.RLE, Encoding.RLE));
    Failable.run(
        () -> {
          Util.writePageHeader(header, out);
          for (ByteBuffer buffer : buffers) {
            out.write(buffer.array(), buffer.arrayOffset(), buffer.limit());
          }
        });
    chunkEntries += entries;
  }

  /** Ends the current leaf's column chunk. Later pages belong to the next leaf. */
  void endChunk() {
    Leaf leaf = leaves.get(chunks.size());
    long size = out.getByteCount() - chunkStart;
    chunks.add(
        new ColumnChunk(chunkStart)
            .setMeta_data(
                new ColumnMetaData(
                    leaf.type(),
                    List.of(Encoding.PLAIN, Encoding.RLE),
                    leaf.path(),
                    CompressionCodec.UNCOMPRESSED,
                    chunkEntries,
                    size,
                    size,
                    chunkStart)));
    chunkStart += size;
    chunkEntries = 0;
  }

  void endRowGroup(int rows) {
    long size = chunks.stream().mapToLong(c -> c.getMeta_data().getTotal_compressed_size()).sum();
    groups.add(new RowGroup(List.copyOf(chunks), size, rows));
    chunks.clear();
  }

  /** Writes the footer, with {@code notes} as its key-value metadata, and closes the file. */
  void finish(Map<String, String> notes) {
    List<SchemaElement> schema = new ArrayList<>();
    schema.add(new SchemaElement("schema").setNum_children(columns.size()));
    columns.forEach(column -> schema.addAll(column.elements()));
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    FileMetaData metadata = new FileMetaData(1, schema, rows, groups).setCreated_by(CREATED_BY);
    new TreeMap<>(notes)
        .forEach(
            (key, value) -> metadata.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    Failable.run(
        () -> {
          Util.writeFileMetaData(metadata, out);
          BytesUtils.writeIntLittleEndian(out, (int) (out.getByteCount() - chunkStart));
          BytesUtils.writeIntLittleEndian(out, Footer.MAGIC);
          out.close();
        });
  }

  @Override
  public void close() {
    Failable.run(out::close);
  }
}
