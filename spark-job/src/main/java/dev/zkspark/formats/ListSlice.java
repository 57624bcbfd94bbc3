package dev.zkspark.formats;

import dev.zkspark.compute.Fault;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.Slice;
import java.io.Serializable;

/** A slice of a list in another tool's file, which can say where a bad row lies in that file. */
public interface ListSlice extends Slice, Serializable {
  /** The error for a row that a back end refused. {@code row} counts from the slice's start. */
  BadInputException blame(long row, Fault fault);

  /** Advice for a file whose layout comes from the user's options, which may be the mistake. */
  static String hint(Fault fault) {
    return switch (fault) {
      case SCALAR_OUT_OF_RANGE ->
          "check --curve and --scalar-encoding, or pass --reduce-scalars; points need --group";
      case NOT_IN_SUBGROUP -> "--check curve skips this test, for points that are trusted";
      default -> "check --curve, --group, --point-encoding and, for raw, --compressed and --offset";
    };
  }
}
