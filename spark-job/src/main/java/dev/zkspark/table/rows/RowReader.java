package dev.zkspark.table.rows;

import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.LeafChunk;
import dev.zkspark.parquet.Value;
import dev.zkspark.parquet.ValueArrays;
import dev.zkspark.parquet.ValueReader;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Origin;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.UnreadableException;
import dev.zkspark.table.files.PandasRange;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.jspecify.annotations.Nullable;

/** Reads {@link WholeRows}, a row at a time. */
public final class RowReader implements Iterator<List<Value>>, AutoCloseable {
  private final WholeRows slice;
  private final List<ValueReader> stored = new ArrayList<>();
  private final List<Value> fromFolders = new ArrayList<>();
  private final ValueArrays arrays = new ValueArrays();
  private @Nullable FileInput file;
  private int part = -1;
  private long nextRow;
  private long endRow;

  RowReader(WholeRows slice) {
    this.slice = slice;
  }

  @Override
  public boolean hasNext() {
    return nextRow < endRow || part + 1 < slice.parts().size();
  }

  /**
   * The next row: a value for each column, in a list that the caller may change.
   *
   * @throws BadInputException if the file is damaged
   */
  @Override
  public List<Value> next() {
    Tasks.stopIfCancelled();
    List<Value> row = new ArrayList<>();
    try {
      if (nextRow++ == endRow) {
        start(slice.parts().get(++part));
      }
      stored.forEach(column -> row.add(column.next()));
    } catch (UnreadableException e) {
      throw new BadInputException(BadInput.at(origin(row.size()), e.reason()));
    }
    PandasRange range = slice.parts().get(part).range();
    if (range != null) {
      row.add(Value.optional(ByteBuffer.wrap(BytesUtils.longToBytes(range.at(nextRow - 1)))));
    }
    row.addAll(fromFolders);
    return row;
  }

  /** Lets later rows overwrite the large values of all rows read so far. */
  public void reuseValues() {
    arrays.reuse();
  }

  /** Where a value of the row just read is stored. */
  public Origin origin(int column) {
    return new Origin(
        slice.parts().get(part).file().name(), nextRow - 1, slice.columns().get(column).name());
  }

  private void start(WholeRows.RowGroupSlice next) {
    close();
    nextRow = next.rows().start() + 1;
    endRow = next.rows().end();
    FileInput opened = slice.storage().open(next.file());
    file = opened;
    long skipped = next.rows().start() - next.chunks().get(0).pages().firstRow();
    Iterator<LeafChunk> chunks = next.chunks().iterator();
    List<ColumnType> columns = slice.columns();
    int ofFile = columns.size() - next.folderValues().size();
    for (ColumnType column : columns.subList(0, next.range() == null ? ofFile : ofFile - 1)) {
      stored.add(new ValueReader(opened, column, chunks, skipped, arrays));
    }
    for (String text : next.folderValues()) {
      fromFolders.add(FolderColumns.value(columns.get(ofFile + fromFolders.size()), text));
    }
  }

  @Override
  public void close() {
    stored.forEach(ValueReader::close);
    stored.clear();
    fromFolders.clear();
    if (file != null) {
      file.close();
      file = null;
    }
  }
}
