package dev.zkspark.table.stored;

import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Origin;
import dev.zkspark.storage.UnreadableException;
import dev.zkspark.table.Role;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.files.FolderValues;
import dev.zkspark.table.files.PandasRange;
import dev.zkspark.table.values.StoredColumn;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds one wanted column in each file of a table. The files' schemas may differ. */
public final class ColumnFinder {
  private final WantedColumn rules;
  private final boolean foldersHoldIntegers;

  public ColumnFinder(Role role, String wanted, List<DataFile> files) {
    this.rules = new WantedColumn(role, wanted);
    this.foldersHoldIntegers =
        files.stream()
            .flatMap(file -> file.folderColumns().entrySet().stream())
            .filter(folder -> folder.getKey().equalsIgnoreCase(wanted))
            .allMatch(folder -> FolderValues.isInteger(folder.getValue()));
  }

  /** Finds the column in one file. A stored column wins over a folder's of the same name. */
  public StoredColumn find(DataFile file) {
    PandasRange range = file.range();
    if (range != null && range.name().equalsIgnoreCase(rules.wanted())) {
      throw new BadInputException(
          BadInput.inColumn(file.name(), range.name(), "pandas saved it as a note, not as a column")
              .withHint("save the table with to_parquet(index=True)"));
    }
    String name = rules.spelling(file.name(), file.columnNames());
    Optional<ParquetColumn> stored = stored(file, name);
    if (file.rows() == 0) {
      // Writers guess at the type of a column without values, so any will do.
      return new StoredColumn(
          stored.orElseGet(() -> folderColumn(name)), List.of(), null, file.notes().ours());
    }
    if (stored.isPresent()) {
      rules.requireUsable(file.name(), stored.get());
      try {
        return new StoredColumn(
            stored.get(), file.footer().chunks(stored.get()), null, file.notes().ours());
      } catch (UnreadableException e) {
        throw new BadInputException(BadInput.inColumn(file.name(), name, e.reason()));
      }
    }
    String value = Objects.requireNonNull(file.folderColumns().get(name));
    if (FolderValues.isNull(value)) {
      throw new BadInputException(
          BadInput.at(new Origin(file.name(), 0, name), "the value is null"));
    }
    ParquetColumn column = folderColumn(name);
    rules.requireUsable(file.name(), column);
    return new StoredColumn(column, List.of(), value, false);
  }

  private ParquetColumn folderColumn(String name) {
    return FolderValues.column(name, foldersHoldIntegers);
  }

  private static Optional<ParquetColumn> stored(DataFile file, String name) {
    return file.footer().fields().stream().filter(column -> column.name().equals(name)).findFirst();
  }
}
