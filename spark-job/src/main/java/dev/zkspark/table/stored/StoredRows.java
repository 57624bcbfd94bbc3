package dev.zkspark.table.stored;

import dev.zkspark.spark.Origin;
import dev.zkspark.storage.Storage;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Search;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.values.StoredColumn;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Numbers the rows of a table's files in storage order, and cuts them into slices for tasks. */
public final class StoredRows {
  private final Storage storage;
  private final Columns columns;
  private final List<Placed> files = new ArrayList<>();
  private final long count;

  private record Placed(long firstRow, FileSlice slice) {}

  /** Finds {@code columns} in each of {@code dataFiles}. */
  public StoredRows(Storage storage, List<DataFile> dataFiles, Columns columns) {
    this.storage = storage;
    this.columns = columns;
    Map<Role, ColumnFinder> finders = new EnumMap<>(Role.class);
    for (Role role : Role.values()) {
      String name = columns.name(role);
      if (name != null) {
        finders.put(role, new ColumnFinder(role, name, dataFiles));
      }
    }
    long row = 0;
    for (DataFile file : dataFiles) {
      if (columns.points() != null) {
        file.notes().requireGroup(file.name(), columns.points().group());
      }
      Map<Role, StoredColumn> byRole = new EnumMap<>(Role.class);
      finders.forEach((role, finder) -> byRole.put(role, finder.find(file)));
      if (file.rows() > 0) {
        files.add(
            new Placed(row, new FileSlice(file.version(), new RowRange(0, file.rows()), byRole)));
        row += file.rows();
      }
    }
    this.count = row;
  }

  public Columns columns() {
    return columns;
  }

  public long count() {
    return count;
  }

  public StoredSlice slice(RowRange range) {
    return slice(range, List.of(range));
  }

  /** A slice that reports {@code range} as its own, and reads the {@code stored} ranges in turn. */
  public StoredSlice slice(RowRange range, List<RowRange> stored) {
    List<FileSlice> parts = new ArrayList<>();
    for (RowRange rows : stored) {
      Objects.checkFromToIndex(rows.start(), rows.end(), count);
      parts.addAll(
          Search.cut(files, Placed::firstRow, rows, (file, own) -> file.slice().within(own)));
    }
    return new StoredSlice(range, storage, columns, parts);
  }

  public Origin origin(Role role, long row) {
    return slice(new RowRange(row, row + 1)).origin(role, 0);
  }
}
