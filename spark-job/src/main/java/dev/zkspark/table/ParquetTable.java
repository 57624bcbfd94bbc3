package dev.zkspark.table;

import org.apache.spark.api.java.JavaSparkContext;

/** A Parquet file, glob or folder whose footers the driver has read. */
public final class ParquetTable {
  private ParquetTable() {}

  /**
   * Lists the files at {@code path}, a Hadoop URI, and reads their footers.
   *
   * @throws BadInputException if there is no data file, or one is not whole Parquet
   */
  public static ParquetTable open(JavaSparkContext spark, String path) {
    throw new UnsupportedOperationException();
  }

  /** The path as the user gave it. */
  public String path() {
    throw new UnsupportedOperationException();
  }

  /** The number of rows. */
  public long rows() {
    throw new UnsupportedOperationException();
  }

  /** The number of row groups that hold rows. Ranges need not respect them. */
  public int rowGroups() {
    throw new UnsupportedOperationException();
  }

  /** Whether any file has a column of this name, in any letter case. */
  public boolean hasColumn(String name) {
    throw new UnsupportedOperationException();
  }

  /**
   * Finds {@code columns} in every file.
   *
   * @throws BadInputException if one is missing, ambiguous or of an unusable type
   */
  public Scan scan(Columns columns) {
    throw new UnsupportedOperationException();
  }
}
