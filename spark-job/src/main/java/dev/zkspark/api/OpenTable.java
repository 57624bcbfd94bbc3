package dev.zkspark.api;

import dev.zkspark.msm.Source;
import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Scan;
import dev.zkspark.table.scan.ParquetTable;
import java.util.Objects;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** A {@link Table} whose footers have been read, and the columns that a job wants from it. */
record OpenTable(Table table, ParquetTable files) {
  static OpenTable open(JavaSparkContext spark, Table table) {
    return new OpenTable(table, ParquetTable.open(spark, table.path()));
  }

  /** Points and scalars, besides {@code others}. */
  Scan terms(MsmOptions options, Columns others) {
    return files.scan(
        table.addScalars(table.addPoints(others, options.group), options.reduceScalars));
  }

  Source points(MsmOptions options, OpenTable partner) {
    return positioned(table.addPoints(Columns.NONE, options.group), partner);
  }

  Source scalars(MsmOptions options, OpenTable partner) {
    return positioned(table.addScalars(Columns.NONE, options.reduceScalars), partner);
  }

  Source keyedScalars(MsmOptions options, String key, OpenTable points) {
    String index = Objects.requireNonNullElse(indexColumn(points), Table.DEFAULT_INDEX);
    Columns columns = Columns.NONE.withKey(key).withIndex(index);
    return new Source(
        table.path(), files.scan(table.addScalars(columns, options.reduceScalars)), true);
  }

  /** The scalars or points of an FFT, by position. */
  Scan elements(FftOptions options) {
    String index = indexColumn(this);
    return elements(options, index == null ? Columns.NONE : Columns.NONE.withIndex(index));
  }

  /** The same, besides {@code others}. */
  Scan elements(FftOptions options, Columns others) {
    if (options.group == null && table.holdsOnlyPoints(files)) {
      throw new BadInputException(
          BadInput.inFile(table.path(), "the table has points, and no column of scalars")
              .withHint("give --group to transform the points, or --scalar-column"));
    }
    return files.scan(
        options.group == null
            ? table.addScalars(others, options.settings.reduceScalars())
            : table.addPoints(others, options.group));
  }

  private Source positioned(Columns columns, OpenTable partner) {
    String index = indexColumn(partner);
    return new Source(
        table.path(),
        files.scan(index == null ? columns : columns.withIndex(index)),
        index != null);
  }

  /**
   * The column that gives positions, or null if the files' order does. A name that the caller chose
   * and neither table has is a mistake, which the scan reports.
   */
  private @Nullable String indexColumn(OpenTable partner) {
    String named = table.indexColumn();
    if (named == null || files.hasColumn(named) || !mayLack(named, partner)) {
      return named;
    }
    return files.hasColumn(Table.DEFAULT_INDEX) ? Table.DEFAULT_INDEX : null;
  }

  private boolean mayLack(String index, OpenTable partner) {
    return index.equalsIgnoreCase(Table.DEFAULT_INDEX)
        || (index.equalsIgnoreCase(partner.table.indexColumn()) && partner.files.hasColumn(index));
  }
}
