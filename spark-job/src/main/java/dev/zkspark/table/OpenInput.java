package dev.zkspark.table;

import java.util.List;
import org.apache.hadoop.fs.Path;

/** A table whose columns are known. Closing frees whatever its scans keep on the cluster. */
public interface OpenInput extends AutoCloseable {
  /** The table's name in messages. */
  String path();

  /** Whether the table has a column of this name, in any letter case. */
  boolean hasColumn(String name);

  /**
   * Adds to {@code choice} what the table says of the curve of these columns.
   *
   * @throws BadInputException if it names another curve, or several
   */
  CurveChoice narrow(CurveChoice choice, List<String> columns);

  /**
   * Finds {@code columns} in the table, and returns a scan of them.
   *
   * @throws BadInputException if one is missing, ambiguous or of an unusable type
   */
  Scan scan(Columns columns);

  /** Every file and folder that an output must not overlap. */
  List<Path> locations();

  /**
   * Checks that the tasks read the planned files. Call it after they end, before showing a result.
   *
   * @throws BadInputException if a file was replaced, or a task read a different copy of it
   */
  default void confirm() {}

  @Override
  default void close() {}
}
