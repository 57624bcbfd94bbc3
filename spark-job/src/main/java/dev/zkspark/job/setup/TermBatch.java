package dev.zkspark.job.setup;

import dev.zkspark.field.FrWords;
import dev.zkspark.table.RowRange;
import java.util.Arrays;

/** Terms of consecutive rows, in the file's order, with values that are plain and below r. */
final class TermBatch {
  private final byte[] matrices;
  private final long[] rows;
  private final int[] wires;
  private final long[] values;
  private int size;

  TermBatch(int capacity) {
    matrices = new byte[capacity];
    rows = new long[capacity];
    wires = new int[capacity];
    values = new long[capacity * FrWords.COUNT];
  }

  void add(int matrix, long row, long wire, long[] value) {
    matrices[size] = (byte) matrix;
    rows[size] = row;
    wires[size] = (int) wire;
    System.arraycopy(value, 0, values, size * FrWords.COUNT, FrWords.COUNT);
    size++;
  }

  void clear() {
    size = 0;
  }

  boolean isFull() {
    return size == matrices.length;
  }

  int size() {
    return size;
  }

  /** From the first term's row to the last's. */
  RowRange rows() {
    return new RowRange(rows[0], rows[size - 1] + 1);
  }

  int matrix(int term) {
    return matrices[term];
  }

  long row(int term) {
    return rows[term];
  }

  long wire(int term) {
    return Integer.toUnsignedLong(wires[term]);
  }

  void copyValue(int term, long[] out) {
    System.arraycopy(values, term * FrWords.COUNT, out, 0, FrWords.COUNT);
  }

  /** The numbers of the terms, in the order of their wires. */
  int[] byWire() {
    long[] keys = new long[size];
    Arrays.setAll(keys, term -> wire(term) << (Integer.SIZE - 1) | term);
    Arrays.sort(keys);
    int[] terms = new int[size];
    Arrays.setAll(terms, i -> (int) keys[i] & Integer.MAX_VALUE);
    return terms;
  }
}
