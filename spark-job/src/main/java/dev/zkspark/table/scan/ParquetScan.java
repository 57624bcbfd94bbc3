package dev.zkspark.table.scan;

import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.FileNames;
import dev.zkspark.table.Columns;
import dev.zkspark.table.KeyColumn;
import dev.zkspark.table.KeyLayout;
import dev.zkspark.table.Role;
import dev.zkspark.table.Scan;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.stored.ColumnFinder;
import dev.zkspark.table.stored.StoredRows;
import java.util.List;
import java.util.Objects;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Chosen columns of a {@link ParquetTable}. */
final class ParquetScan extends RowsScan {
  private final ParquetTable table;
  private final List<DataFile> files;
  private final Rows stored;

  /** Whether the index column may be pandas row labels that were never meant as positions. */
  private final boolean doubtfulIndex;

  ParquetScan(ParquetTable table, Columns columns, boolean doubtfulIndex) {
    super(columns);
    this.table = table;
    this.files = table.significantFiles();
    this.doubtfulIndex = doubtfulIndex;
    this.stored =
        new ParquetRows(
            table.spark, new StoredRows(table.storage(), files, columns), table.rowGroups());
  }

  /** A key type wide enough for the keys of earlier files and for {@code column}. */
  private static KeyColumn widen(@Nullable KeyColumn earlier, ParquetColumn column, DataFile file) {
    KeyColumn own = new KeyColumn(column.name(), column.bits(), column.signed());
    if (earlier == null) {
      return own;
    }
    if (earlier.bits() == own.bits() && earlier.signed() == own.signed()) {
      return earlier;
    }
    if (fitsLong(earlier) && fitsLong(own)) {
      return new KeyColumn(earlier.name(), Long.SIZE, true);
    }
    throw new BadInputException(
        BadInput.inColumn(
            file.name(),
            column.name(),
            "its keys are of another type than in the files before it"));
  }

  private static boolean fitsLong(KeyColumn key) {
    return !key.isText() && (key.signed() || key.bits() < Long.SIZE);
  }

  @Override
  public KeyColumn keyColumn() {
    ColumnFinder finder = new ColumnFinder(Role.KEY, Objects.requireNonNull(columns.key()), files);
    KeyColumn key = null;
    for (DataFile file : files) {
      key = widen(key, finder.find(file).column(), file);
    }
    Objects.requireNonNull(key).requireWritable();
    return key;
  }

  @Override
  public Scan laidOut(Broadcast<KeyLayout> layout) {
    return new ParquetScan(table, columns.withLayout(layout), doubtfulIndex);
  }

  @Override
  protected Rows stored() {
    return stored;
  }

  @Override
  protected void allowReordering() {
    if (doubtfulIndex) {
      String cause =
          "it would reorder the rows, but fastparquet gives this name also to the old row numbers of a sorted frame";
      throw new BadInputException(
          BadInput.inColumn(table.path(), Objects.requireNonNull(columns.index()), cause)
              .withHint(
                  "keep the stored order with --index-column none, or follow the column with --index-column index"));
    }
  }

  @Override
  protected void requireStorageOrder() {
    for (int i = 1; i < files.size(); i++) {
      String before = files.get(i - 1).relative();
      String after = files.get(i).relative();
      if (!FileNames.areOrdered(before, after)) {
        String cause =
            "the rows have no order, since the names '%s' and '%s' differ in more than counters"
                .formatted(before, after);
        throw new BadInputException(
            BadInput.inFile(table.path(), cause)
                .withHint("add an index column, or name one with --index-column"));
      }
    }
  }
}
