package dev.zkspark.cpu;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.FrWords;
import java.nio.IntBuffer;

/** Appends terms to arrays on the heap. */
final class CpuMatrixLoader implements MatrixLoader {
  private final Curve curve;
  private final int[] rows;
  private final int[] columns;
  private final long[] values;
  private final ScalarIntake intake;
  private final IntBuffer stagedRows;
  private final IntBuffer stagedColumns;
  private int terms;

  CpuMatrixLoader(Curve curve, int room) {
    this.curve = curve;
    int capacity = Capacities.stagedRows(curve.g1(), room);
    rows = new int[room];
    columns = new int[room];
    values = new long[Math.multiplyExact(room, FrWords.COUNT)];
    intake = new ScalarIntake(new ScalarSpec(curve, true), capacity);
    stagedRows = IntBuffer.allocate(capacity);
    stagedColumns = IntBuffer.allocate(capacity);
  }

  /** Forgets all terms, to fill the same arrays again. */
  CpuMatrixLoader restart() {
    values().clear();
    terms = 0;
    return this;
  }

  @Override
  public EncodedColumn<ScalarLayout> values() {
    return intake.column();
  }

  @Override
  public IntBuffer rows() {
    return stagedRows;
  }

  @Override
  public IntBuffer columns() {
    return stagedColumns;
  }

  @Override
  public void submit() {
    int count = values().size();
    stagedRows.get(0, rows, terms, count);
    stagedColumns.get(0, columns, terms, count);
    terms +=
        intake.take(
            (term, words) ->
                System.arraycopy(words, 0, values, term * FrWords.COUNT, FrWords.COUNT),
            terms,
            terms);
  }

  @Override
  public Matrix finish() {
    return new CpuMatrix(curve, terms, rows, columns, values);
  }

  @Override
  public void close() {}
}
