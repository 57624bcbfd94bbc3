package dev.zkspark.cpu;

import dev.zkspark.compute.Matrix;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.FrWords;

/** A matrix on the heap, which sessions only read. Its arrays may be longer than its terms. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record CpuMatrix(Curve curve, int terms, int[] rows, int[] columns, long[] values)
    implements Matrix {
  void value(int term, long[] out) {
    System.arraycopy(values, term * FrWords.COUNT, out, 0, FrWords.COUNT);
  }

  @Override
  public void close() {}
}
