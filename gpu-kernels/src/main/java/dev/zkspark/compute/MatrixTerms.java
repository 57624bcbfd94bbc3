package dev.zkspark.compute;

import dev.zkspark.curve.Curve;
import dev.zkspark.field.FrWords;
import java.util.Arrays;
import java.util.Objects;

/**
 * A sparse matrix on the heap, for one {@link PointVector#multiplyBy}. Terms come in any order, and
 * those at one place add up.
 *
 * <p>Most values in a circuit are 1 or -1, and only add or subtract a point. Any other term is
 * scaled: its product is computed first, as one more point after the matrix's columns.
 */
public final class MatrixTerms {
  private static final long[] ZERO = new long[FrWords.COUNT];
  private static final long[] ONE = {1, 0, 0, 0};

  private final Curve curve;
  private final int rows;
  private final int columns;
  private final long[] minusOne = ONE.clone();
  private final int[] termRows;

  /** Each term's {@link #operand}, complemented if it is subtracted. */
  private final int[] operands;

  private int[] scaledColumns = new int[1];
  private long[] factors = new long[FrWords.COUNT];
  private int count;
  private int scaled;

  /** A matrix of zeros, with room for {@code capacity} terms. */
  public MatrixTerms(Curve curve, int rows, int columns, int capacity) {
    this.curve = curve;
    this.rows = rows;
    this.columns = columns;
    curve.scalars().words().negate(minusOne);
    termRows = new int[capacity];
    operands = new int[capacity];
  }

  /** Adds a term whose value is 1, or else -1. */
  public void addUnit(int row, int column, boolean positive) {
    Objects.checkIndex(column, columns);
    append(row, positive ? column : ~column);
  }

  /** Adds a term whose value is a plain number below r, in {@link FrWords}. */
  public void add(int row, int column, long[] value) {
    boolean one = Arrays.equals(value, ONE);
    if (one || Arrays.equals(value, minusOne)) {
      addUnit(row, column, one);
    } else if (!Arrays.equals(value, ZERO)) {
      if (scaled == scaledColumns.length) {
        scaledColumns = Arrays.copyOf(scaledColumns, 2 * scaled);
        factors = Arrays.copyOf(factors, 2 * factors.length);
      }
      scaledColumns[scaled] = Objects.checkIndex(column, columns);
      System.arraycopy(value, 0, factors, scaled * FrWords.COUNT, FrWords.COUNT);
      append(row, columns + scaled);
      scaled++;
    }
  }

  private void append(int row, int operand) {
    termRows[count] = Objects.checkIndex(row, rows);
    operands[count++] = operand;
  }

  /** How many points the product has. */
  public int rows() {
    return rows;
  }

  /** How many points the product reads. */
  public int columns() {
    return columns;
  }

  /** The number of terms, leaving out those whose value is zero. */
  public int count() {
    return count;
  }

  /** The row of a term. */
  public int row(int term) {
    return termRows[term];
  }

  /** The point that a term adds or subtracts: a column, or {@link #columns} + k for product k. */
  public int operand(int term) {
    return subtracts(term) ? ~operands[term] : operands[term];
  }

  /** Whether a term subtracts its operand. */
  public boolean subtracts(int term) {
    return operands[term] < 0;
  }

  /** The number of terms that are scaled. */
  public int scaled() {
    return scaled;
  }

  /** The column whose point goes into product k. */
  public int scaledColumn(int k) {
    return scaledColumns[k];
  }

  /** One of the {@link FrWords} of the factor of product k. */
  public long factorWord(int k, int word) {
    return factors[k * FrWords.COUNT + word];
  }

  /** The size of the shortest vector that can be multiplied by this matrix. */
  public int room() {
    return Math.max(Math.max(rows, count), columns + scaled);
  }

  /** Refuses a vector that is too short, or of another curve. */
  public void requireFits(PointVector vector) {
    Objects.checkFromIndexSize(0, room(), vector.size());
    vector.group().curve().scalars().require(curve.scalars().one());
  }
}
