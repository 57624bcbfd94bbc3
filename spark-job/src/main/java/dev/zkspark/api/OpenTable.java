package dev.zkspark.api;

import dev.zkspark.msm.Source;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Scan;
import dev.zkspark.table.scan.ParquetTable;
import org.apache.spark.api.java.JavaSparkContext;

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

  Source keyedScalars(MsmOptions options, String key, String index) {
    Columns columns = Columns.NONE.withKey(key).withIndex(index);
    return new Source(
        table.path(), files.scan(table.addScalars(columns, options.reduceScalars)), true);
  }

  /** The scalars or points of an FFT, by position. */
  Scan elements(FftOptions options) {
    String index = table.indexColumn();
    if (index == null || (!files.hasColumn(index) && table.hasDefaultIndexName())) {
      return elements(options, Columns.NONE);
    }
    return elements(options, Columns.NONE.withIndex(index));
  }

  /** The same, besides {@code others}. */
  Scan elements(FftOptions options, Columns others) {
    return files.scan(
        options.group == null
            ? table.addScalars(others, options.settings.reduceScalars())
            : table.addPoints(others, options.group));
  }

  /** A name that the caller chose and neither table has is a mistake, which the scan reports. */
  private Source positioned(Columns columns, OpenTable partner) {
    String index = table.indexColumn();
    if (index == null || (!files.hasColumn(index) && mayLack(index, partner))) {
      return new Source(table.path(), files.scan(columns), false);
    }
    return new Source(table.path(), files.scan(columns.withIndex(index)), true);
  }

  private boolean mayLack(String index, OpenTable partner) {
    return table.hasDefaultIndexName()
        || (index.equals(partner.table.indexColumn()) && partner.files.hasColumn(index));
  }
}
