package dev.zkspark.table.rows;

import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.LeafChunk;
import dev.zkspark.storage.FileVersion;
import dev.zkspark.storage.Storage;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.files.PandasRange;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows that have the same columns, with all that a task needs to read them.
 *
 * @param firstFile names the slice in messages about its columns
 * @param columns the files' columns, any pandas range index, and then the folders' columns
 */
public record WholeRows(
    Storage storage, String firstFile, List<ColumnType> columns, List<RowGroupSlice> parts)
    implements Serializable {
  /**
   * A slice of one row group.
   *
   * @param rows counted in the file
   * @param folderValues the text of each column that a folder supplies
   */
  record RowGroupSlice(
      FileVersion file,
      RowRange rows,
      List<LeafChunk> chunks,
      @Nullable PandasRange range,
      List<String> folderValues)
      implements Serializable {}

  /** The number of rows. */
  public long rows() {
    return parts.stream().mapToLong(part -> part.rows().size()).sum();
  }

  public RowReader open() {
    return new RowReader(this);
  }
}
