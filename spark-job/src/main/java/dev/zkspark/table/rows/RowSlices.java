package dev.zkspark.table.rows;

import dev.zkspark.parquet.Chunk;
import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.LeafChunk;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.UnreadableException;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.files.PandasRange;
import dev.zkspark.table.scan.ParquetTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Cuts a table into slices of one size, whatever its files and row groups are. */
public final class RowSlices {
  private final Storage storage;
  private final FolderColumns folders;
  private final long sliceRows;
  private final List<WholeRows> slices = new ArrayList<>();
  private long room;

  private RowSlices(Storage storage, List<DataFile> files, long sliceRows) {
    this.storage = storage;
    this.folders = new FolderColumns(files);
    this.sliceRows = sliceRows;
  }

  /**
   * Cuts the table into one or more slices, in file order. A slice ends early if columns change.
   *
   * @throws BadInputException if a column cannot be read
   */
  public static List<WholeRows> of(ParquetTable table, long sliceRows) {
    return of(table.storage(), table.significantFiles(), sliceRows);
  }

  /** As {@link #of(ParquetTable, long)}, for a list of files. */
  public static List<WholeRows> of(Storage storage, List<DataFile> files, long sliceRows) {
    RowSlices cutter = new RowSlices(storage, files, sliceRows);
    for (DataFile file : files) {
      try {
        cutter.add(file);
      } catch (UnreadableException e) {
        throw new BadInputException(BadInput.inFile(file.name(), e.reason()));
      }
    }
    return cutter.slices;
  }

  private void add(DataFile file) {
    List<ColumnType> columns = new ArrayList<>(file.footer().types());
    Map<String, String> supplied = file.folderColumns();
    columns.forEach(own -> supplied.keySet().removeIf(own.name()::equalsIgnoreCase));
    PandasRange range = file.range();
    if (range != null) {
      columns.add(ColumnType.optionalLong(range.name()));
    }
    supplied.keySet().forEach(name -> columns.add(folders.type(name)));
    List<String> folderValues = List.copyOf(supplied.values());
    if (slices.isEmpty() || room == 0 || !last().columns().equals(columns)) {
      startSlice(file, columns);
    }
    for (int number = 0; number < file.footer().rowGroups(); number++) {
      List<LeafChunk> group = file.footer().chunksOfGroup(number);
      if (group.isEmpty()) {
        throw new UnreadableException("the file has no columns");
      }
      Chunk pages = group.get(0).pages();
      for (long row = pages.firstRow(); row < pages.endRow(); ) {
        if (room == 0) {
          startSlice(file, columns);
        }
        RowRange rows = new RowRange(row, Math.min(pages.endRow(), row + room));
        last()
            .parts()
            .add(new WholeRows.RowGroupSlice(file.version(), rows, group, range, folderValues));
        room -= rows.size();
        row = rows.end();
      }
    }
  }

  private void startSlice(DataFile file, List<ColumnType> columns) {
    slices.add(new WholeRows(storage, file.name(), columns, new ArrayList<>()));
    room = sliceRows;
  }

  private WholeRows last() {
    return slices.get(slices.size() - 1);
  }
}
