package dev.zkspark.table;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.PointSpec;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * Chosen columns of a table, known to exist and to have usable types. Used on the driver only.
 *
 * <p>{@link #inStorageOrder} and {@link #inPositionOrder} give one partition for each range,
 * holding one {@link Slice}, so two tables can be zipped however they are stored. Ranges may be
 * empty, overlap or repeat, and need not cover the table.
 */
public interface Scan {
  /** The number of rows in the table. */
  long rows();

  /** What a back end must know to stage this scan's points. */
  default PointSpec pointSpec(boolean checkSubgroup) {
    return (PointSpec) elementSpec(checkSubgroup);
  }

  /** What a back end must know to stage this scan's points, or its scalars if it has no points. */
  ColumnSpec elementSpec(boolean checkSubgroup);

  /**
   * The name and type of this scan's key column.
   *
   * @throws BadInputException if the files' keys have no type in common
   * @throws OutputRefusedException if the column is named "point", as an output column is
   */
  KeyColumn keyColumn();

  /** A copy of this scan in which {@code layout} gives each row's position from key and index. */
  Scan laidOut(Broadcast<KeyLayout> layout);

  /** Rows as they lie in the files, for jobs whose result does not depend on row order. */
  JavaRDD<Slice> inStorageOrder(List<RowRange> ranges);

  /**
   * Rows by position: by the index column if this scan has one, else by the files' names. The
   * cursors give points and scalars only. With an index column this call runs Spark jobs to check
   * it.
   *
   * @throws BadInputException if the indexes are not each of 0..n-1 once, or the names give no
   *     order
   */
  JavaRDD<Slice> inPositionOrder(List<RowRange> ranges);
}
