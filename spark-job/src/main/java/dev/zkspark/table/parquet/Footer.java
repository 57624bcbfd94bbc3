package dev.zkspark.table.parquet;

import static dev.zkspark.table.parquet.UnreadableException.require;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of itself. Its methods throw {@link UnreadableException} where that is absurd.
 */
public final class Footer {
  /** "PAR1", as a little-endian number. */
  static final int MAGIC = 0x31524150;

  private static final int ENCRYPTED_MAGIC = 0x45524150;
  private static final int TAIL_BYTES = 2 * Integer.BYTES;
  private static final int WINDOW_BYTES = 1 << 16;

  private final FileMetaData metadata;
  private final long dataEnd;
  private final List<Field> fields = new ArrayList<>();

  /** For each field, the place of its first leaf among a row group's chunks. */
  private final List<Integer> firstLeaves = new ArrayList<>();

  private Footer(FileMetaData metadata, long dataEnd) {
    this.metadata = metadata;
    this.dataEnd = dataEnd;
    int leaves = readSchema();
    long rows = 0;
    for (RowGroup group : metadata.getRow_groups()) {
      require(
          group.getNum_rows() >= 0 && group.getNum_rows() <= Long.MAX_VALUE - rows,
          "a row count is impossible");
      require(group.getColumnsSize() == leaves, "a row group does not fit the schema");
      rows += group.getNum_rows();
    }
    require(rows == metadata.getNum_rows(), "its row counts disagree");
  }

  /** Reads the footer of a file of {@code length} bytes. */
  public static Footer read(FileInput file, long length) {
    if (length < Integer.BYTES + TAIL_BYTES) {
      throw new UnreadableException("the file is too short to be Parquet: " + length + " bytes");
    }
    ByteBuffer tail = ByteBuffer.allocate(TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    file.readFully(tail, length - TAIL_BYTES);
    int magic = tail.getInt(Integer.BYTES);
    if (magic != MAGIC) {
      throw new UnreadableException(
          magic == ENCRYPTED_MAGIC
              ? "the file is encrypted, which is not supported"
              : "the file is truncated, or is not Parquet; other tools' files go through import");
    }
    int size = tail.getInt(0);
    long start = length - TAIL_BYTES - size;
    require(size > 0 && start >= Integer.BYTES, "its footer has an impossible length");
    // A window at a time, since a false length may be as large as the file.
    ByteBuffer window = ByteBuffer.allocate(Math.min(size, WINDOW_BYTES));
    ChunkInput input = new ChunkInput(file, start, size, window);
    return new Footer(Thrift.read(input, new FileMetaData(), "its footer cannot be parsed"), start);
  }

  /** Walks the schema, a tree listed depth first, and returns its number of leaves. */
  private int readSchema() {
    Iterator<SchemaElement> elements = metadata.getSchema().iterator();
    int columns = next(elements).getNum_children();
    int leaves = 0;
    for (int column = 0; column < columns; column++) {
      firstLeaves.add(leaves);
      for (long pending = 1; pending > 0; pending--) {
        SchemaElement element = next(elements);
        if (fields.size() == column) {
          fields.add(Field.of(element));
        }
        if (element.isSetType() && element.getNum_children() == 0) {
          leaves++;
        } else {
          pending += element.getNum_children();
        }
      }
    }
    return leaves;
  }

  private static SchemaElement next(Iterator<SchemaElement> elements) {
    require(elements.hasNext(), "its schema is incomplete");
    SchemaElement element = elements.next();
    require(element.getNum_children() >= 0, "its schema has a negative count");
    return element;
  }

  /** The number of rows in the file. */
  public long rows() {
    return metadata.getNum_rows();
  }

  /** The number of row groups that hold rows. */
  public int rowGroups() {
    return (int) metadata.getRow_groups().stream().filter(g -> g.getNum_rows() > 0).count();
  }

  /** The top-level columns. */
  public List<Field> fields() {
    return List.copyOf(fields);
  }

  /** The writer's note under {@code key}, if it left one. */
  public @Nullable String note(String key) {
    if (metadata.isSetKey_value_metadata()) {
      for (KeyValue note : metadata.getKey_value_metadata()) {
        if (note.getKey().equals(key)) {
          return note.getValue();
        }
      }
    }
    return null;
  }

  /** The chunks of a column that is not nested, in the order of their rows. None is empty. */
  public List<Chunk> chunks(Field field) {
    int leaf = firstLeaves.get(fields.indexOf(field));
    List<Chunk> chunks = new ArrayList<>();
    long firstRow = 0;
    for (RowGroup group : metadata.getRow_groups()) {
      if (group.getNum_rows() > 0) {
        ColumnChunk chunk = group.getColumns().get(leaf);
        chunks.add(chunk(chunk, firstRow, group.getNum_rows()));
        require(
            chunk.getMeta_data().getType() == field.type()
                && chunk.getMeta_data().getNum_values() == group.getNum_rows(),
            "a column does not fit its row group");
        firstRow += group.getNum_rows();
      }
    }
    return chunks;
  }

  FileMetaData metadata() {
    return metadata;
  }

  Chunk chunk(ColumnChunk chunk, long firstRow, long rows) {
    if (chunk.isSetCrypto_metadata()
        || (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty())) {
      throw new UnreadableException("the column is encrypted or kept in another file");
    }
    require(chunk.isSetMeta_data(), "a column is not described");
    ColumnMetaData column = chunk.getMeta_data();
    long offset = column.getData_page_offset();
    if (column.getDictionary_page_offset() > 0) {
      offset = Math.min(offset, column.getDictionary_page_offset());
    }
    long size = column.getTotal_compressed_size();
    require(offset > 0 && size > 0 && size <= dataEnd - offset, "a column lies outside the file");
    Decompressor.requireSupported(column.getCodec());
    return new Chunk(
        firstRow, rows, offset, size, column.getTotal_uncompressed_size(), column.getCodec());
  }
}
