package dev.zkspark.job.msm;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.Faults;
import dev.zkspark.table.RowCursor;

/** Reads an MSM's terms, each a point and a scalar, from one cursor or from two in step. */
record TermReader(RowCursor pointCursor, RowCursor scalarCursor) {
  /**
   * Stages the next {@code rows} terms. If a value cannot be read, the terms before it stay staged,
   * so that the back end can still find an earlier fault among them.
   */
  void read(EncodedColumn<PointLayout> points, EncodedColumn<ScalarLayout> scalars, int rows) {
    try {
      pointCursor.readPoints(points, rows);
    } catch (BadInputException unreadablePoint) {
      readScalarsFor(points, scalars);
      throw unreadablePoint;
    }
    readScalarsFor(points, scalars);
  }

  /** Turns the back end's refusal of a row into an error that names the stored value. */
  BadInputException blame(BadRowException bad) {
    RowCursor cursor = bad.fault().concernsScalar() ? scalarCursor : pointCursor;
    return Faults.blame(cursor, bad.row(), bad.fault());
  }

  private void readScalarsFor(
      EncodedColumn<PointLayout> points, EncodedColumn<ScalarLayout> scalars) {
    try {
      scalarCursor.readScalars(scalars, points.size() - scalars.size());
    } finally {
      points.truncate(scalars.size());
    }
  }
}
