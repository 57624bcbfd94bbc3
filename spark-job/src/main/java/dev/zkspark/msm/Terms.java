package dev.zkspark.msm;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;

/** Reads an MSM's terms, each a point and a scalar, from one cursor or from two in step. */
record Terms(RowCursor pointCursor, RowCursor scalarCursor) {
  /**
   * Stages the next {@code rows} terms in empty columns. If a value cannot be read, the terms
   * before it stay staged, so that the back end can still find an earlier fault among them.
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

  /** Names the stored value that a session over all these terms refused. */
  BadInputException blame(BadRowException bad) {
    RowCursor cursor = bad.fault().concernsScalar() ? scalarCursor : pointCursor;
    return blame(cursor, bad.row(), bad.fault());
  }

  static BadInputException blame(RowCursor cursor, long row, Fault fault) {
    Role role = fault.concernsScalar() ? Role.SCALAR : Role.POINT;
    return new BadInputException(
        BadInput.at(cursor.origin(role, row), fault.description()).withHint(hint(fault)));
  }

  private void readScalarsFor(
      EncodedColumn<PointLayout> points, EncodedColumn<ScalarLayout> scalars) {
    try {
      scalarCursor.readScalars(scalars, points.size());
    } finally {
      points.truncate(scalars.size());
    }
  }

  private static String hint(Fault fault) {
    return switch (fault) {
      case SCALAR_OUT_OF_RANGE -> "check --scalar-encoding, or pass --reduce-scalars";
      case NOT_IN_SUBGROUP -> "--check curve skips this test, for points that are trusted";
      default -> "check --group and --point-encoding";
    };
  }
}
