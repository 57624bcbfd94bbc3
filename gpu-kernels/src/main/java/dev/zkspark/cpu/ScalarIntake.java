package dev.zkspark.cpu;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.field.FrWords;

/** A column in which scalars are staged, and their decoding. */
final class ScalarIntake {
  private static final ScalarLayout[] LAYOUTS = ScalarLayout.values();

  private final EncodedColumn<ScalarLayout> column;
  private final FrWords fr;
  private final boolean reduce;
  private final long[] words = new long[FrWords.COUNT];

  ScalarIntake(ScalarSpec spec, int capacity) {
    fr = spec.curve().scalars().words();
    reduce = spec.reduce();
    column = EncodedColumn.onHeap(capacity, ScalarLayout.BYTES);
  }

  EncodedColumn<ScalarLayout> column() {
    return column;
  }

  /**
   * Moves the staged scalars to {@code out}, from index {@code at}, and returns their number.
   *
   * @throws BadRowException for the first bad scalar, counting {@code rowsBefore} earlier rows
   */
  int take(ScalarSink out, int at, long rowsBefore) {
    return finish(decodeUntilBad(out, at), rowsBefore);
  }

  /** As {@link #take}, together with each row's point, which is blamed before its scalar. */
  int takeWith(
      PointIntake points, AffineArray pointsOut, ScalarArray out, int at, long rowsBefore) {
    if (points.column().size() != column.size()) {
      throw new IllegalStateException(
          points.column().size() + " points are staged, but " + column.size() + " scalars");
    }
    int goodRows = decodeUntilBad(out, at);
    points.column().truncate(Math.min(goodRows + 1, column.size()));
    points.take(pointsOut, at, rowsBefore);
    return finish(goodRows, rowsBefore);
  }

  private int finish(int goodRows, long rowsBefore) {
    if (goodRows < column.size()) {
      throw new BadRowException(rowsBefore + goodRows, Fault.SCALAR_OUT_OF_RANGE);
    }
    column.clear();
    return goodRows;
  }

  private int decodeUntilBad(ScalarSink out, int at) {
    for (int row = 0; row < column.size(); row++) {
      ScalarLayout layout = LAYOUTS[column.tags().get(row)];
      readWords(row, layout);
      if (!reduce && !fr.isReduced(words)) {
        return row;
      }
      fr.reduce(words);
      if (layout == ScalarLayout.MONTGOMERY) {
        fr.fromMontgomery(words);
      }
      out.set(at + row, words);
    }
    return column.size();
  }

  private void readWords(int row, ScalarLayout layout) {
    for (int i = 0; i < FrWords.COUNT; i++) {
      long bigEndian = column.slots().getLong(row * ScalarLayout.BYTES + i * Long.BYTES);
      if (layout == ScalarLayout.BIG_ENDIAN) {
        words[FrWords.COUNT - 1 - i] = bigEndian;
      } else {
        words[i] = Long.reverseBytes(bigEndian);
      }
    }
  }
}
