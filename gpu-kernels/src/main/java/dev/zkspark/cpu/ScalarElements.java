package dev.zkspark.cpu;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Plain scalars, in pages because the words of the largest session do not fit one array. */
final class ScalarElements implements Elements {
  /** 256 KB, which a collector still treats as an ordinary object. */
  private static final int PAGE_BITS = 13;

  private static final int PAGE_ROWS = 1 << PAGE_BITS;

  private final ScalarIntake intake;
  private final long[][] pages;
  private final long[] a = new long[FrWords.COUNT];
  private final long[] b = new long[FrWords.COUNT];
  private final long[] result = new long[FrWords.COUNT];

  ScalarElements(boolean reduce, int rows, int capacity) {
    intake = new ScalarIntake(reduce, capacity);
    pages = new long[(rows + PAGE_ROWS - 1) / PAGE_ROWS][];
    Arrays.setAll(
        pages, page -> new long[Math.min(PAGE_ROWS, rows - page * PAGE_ROWS) * FrWords.COUNT]);
  }

  EncodedColumn<ScalarLayout> column() {
    return intake.column();
  }

  @Override
  public int take(IntBuffer positions, long rowsBefore) {
    return intake.take((row, words) -> set(positions.get(row), words), 0, rowsBefore);
  }

  /** Appends the scalars at the first {@code rows} positions to {@code out}. */
  void encode(IntUnaryOperator positions, int rows, ScalarLayout layout, ByteBuffer out) {
    for (int row = 0; row < rows; row++) {
      get(positions.applyAsInt(row), a);
      long[] words = layout == ScalarLayout.MONTGOMERY ? Fr.fromWords(a).toMontgomeryWords() : a;
      for (int i = 0; i < FrWords.COUNT; i++) {
        out.putLong(
            layout == ScalarLayout.BIG_ENDIAN
                ? words[FrWords.COUNT - 1 - i]
                : Long.reverseBytes(words[i]));
      }
    }
  }

  /** Replaces some coefficients by those of their quotient by X - z, and gives the remainder. */
  Fr divide(int first, int count, Fr z) {
    long[] factor = z.toMontgomeryWords();
    Arrays.fill(b, 0);
    for (int position = first + count - 1; position >= first; position--) {
      get(position, a);
      set(position, b);
      FrWords.multiply(result, b, factor);
      FrWords.add(result, a);
      FrWords.copy(b, result);
    }
    return Fr.fromWords(b);
  }

  @Override
  public void copy(Elements source, int from, int to) {
    ((ScalarElements) source).get(from, a);
    set(to, a);
  }

  @Override
  public void zero(int position) {
    Arrays.fill(a, 0);
    set(position, a);
  }

  @Override
  public void scale(int position, long[] factor) {
    get(position, a);
    FrWords.multiply(result, a, factor);
    set(position, result);
  }

  @Override
  public void addAndSubtract(int first, int second) {
    get(first, a);
    get(second, b);
    FrWords.copy(result, a);
    FrWords.add(result, b);
    FrWords.subtract(a, b);
    set(first, result);
    set(second, a);
  }

  @Override
  public void swap(int first, int second) {
    get(first, a);
    get(second, b);
    set(first, b);
    set(second, a);
  }

  @Override
  public Point combination(int rows, WeightBlocks weights) {
    long[] sum = new long[FrWords.COUNT];
    weights.forEach(
        rows,
        (first, block) -> {
          for (int i = 0; i < block.length; i++) {
            get(first + i, a);
            FrWords.multiply(result, a, block[i]);
            FrWords.add(sum, result);
          }
        });
    return Point.generator(Group.G1).multiply(Fr.fromWords(sum));
  }

  @Override
  public void clear() {
    for (long[] page : pages) {
      Arrays.fill(page, 0);
    }
  }

  void get(int position, long[] out) {
    System.arraycopy(pages[position >> PAGE_BITS], offset(position), out, 0, FrWords.COUNT);
  }

  private void set(int position, long[] words) {
    System.arraycopy(words, 0, pages[position >> PAGE_BITS], offset(position), FrWords.COUNT);
  }

  private static int offset(int position) {
    return (position & (PAGE_ROWS - 1)) * FrWords.COUNT;
  }
}
