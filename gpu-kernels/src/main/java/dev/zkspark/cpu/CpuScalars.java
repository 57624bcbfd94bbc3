package dev.zkspark.cpu;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Stash;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Plain scalars, in pages because the words of the largest session do not fit one array. */
final class CpuScalars extends CpuVector implements ScalarVector {
  /** A page is 256 KB, which the garbage collector still treats as an ordinary object. */
  private static final int PAGE_BITS = 13;

  private static final int PAGE_ROWS = 1 << PAGE_BITS;

  private final VectorSpec session;
  private final Curve curve;
  private final FrWords fr;
  private final int size;
  private final ScalarIntake intake;
  private final long[][] pages;
  private final long[] a = new long[FrWords.COUNT];
  private final long[] b = new long[FrWords.COUNT];
  private final long[] result = new long[FrWords.COUNT];

  CpuScalars(VectorSpec session, ScalarSpec spec, int rows, int stagedRows) {
    this.session = session;
    curve = spec.curve();
    fr = curve.scalars().words();
    size = rows;
    intake = new ScalarIntake(spec, stagedRows);
    pages = new long[(rows + PAGE_ROWS - 1) / PAGE_ROWS][];
    Arrays.setAll(
        pages, page -> new long[Math.min(PAGE_ROWS, rows - page * PAGE_ROWS) * FrWords.COUNT]);
  }

  @Override
  public ElementKind kind() {
    return new ElementKind.Scalars(curve);
  }

  @Override
  public int size() {
    return size;
  }

  EncodedColumn<ScalarLayout> column() {
    return intake.column();
  }

  @Override
  int take(IntUnaryOperator positionOf, long rowsBefore) {
    return intake.take((row, words) -> set(positionOf.applyAsInt(row), words), 0, rowsBefore);
  }

  /** Appends the scalars at the first {@code rows} positions to {@code out}. */
  void encode(IntUnaryOperator positionOf, int rows, ScalarLayout layout, ByteBuffer out) {
    for (int row = 0; row < rows; row++) {
      get(positionOf.applyAsInt(row), a);
      long[] words = layout == ScalarLayout.MONTGOMERY ? fr.toMontgomery(a) : a;
      for (int i = 0; i < FrWords.COUNT; i++) {
        out.putLong(
            layout == ScalarLayout.BIG_ENDIAN
                ? words[FrWords.COUNT - 1 - i]
                : Long.reverseBytes(words[i]));
      }
    }
  }

  @Override
  public byte[] readFirst(int rows) {
    ByteBuffer bytes = ByteBuffer.allocate(rows * ScalarLayout.BYTES);
    encode(row -> row, rows, ScalarLayout.BIG_ENDIAN, bytes);
    return bytes.array();
  }

  @Override
  public void msm(int runs, Bases bases, PointVector sums) {
    bases.requireFits(this, runs, sums);
    ((CpuPoints) sums).setToMsms(this, runs, (CpuBases) bases);
  }

  @Override
  public Point msm(int first, Bases bases) {
    session.requireMsm(this, first, bases);
    GroupLaw law = new GroupLaw(bases.group());
    CpuPippenger pippenger =
        CpuPippenger.ofWholeScalars(law, new Buckets(law.field()), bases.size());
    ScalarArray scalar = new ScalarArray(curve.scalars(), 1);
    Affine point = new Affine(law.field());
    for (int row = 0; row < bases.size(); row++) {
      get(first + row, a);
      scalar.set(0, a);
      ((CpuBases) bases).points().get(row, point);
      pippenger.add(point, scalar, 0);
    }
    return pippenger.sum(0);
  }

  @Override
  public void copyTo(Stash stash, int first) {
    Objects.checkFromIndexSize(first, size, stash.size());
    for (int row = 0; row < size; row++) {
      get(row, a);
      ((CpuStash) stash).scalars().set(first + row, a);
    }
  }

  @Override
  public void copyFrom(Stash stash, int first) {
    Objects.checkFromIndexSize(first, size, stash.size());
    for (int row = 0; row < size; row++) {
      ((CpuStash) stash).scalars().get(first + row, a);
      set(row, a);
    }
  }

  @Override
  public void multiply(int rows, ScalarVector other) {
    Objects.checkFromIndexSize(0, rows, Math.min(size, other.size()));
    for (int row = 0; row < rows; row++) {
      ((CpuScalars) other).get(row, b);
      scale(row, fr.toMontgomery(b));
    }
  }

  @Override
  public void subtract(int rows, ScalarVector other) {
    Objects.checkFromIndexSize(0, rows, Math.min(size, other.size()));
    for (int row = 0; row < rows; row++) {
      get(row, a);
      ((CpuScalars) other).get(row, b);
      fr.subtract(a, b);
      set(row, a);
    }
  }

  @Override
  public void addProduct(Fr factor, Matrix matrix, int firstRow, ScalarVector x, int firstColumn) {
    session.requireProduct(this, matrix, x);
    curve.scalars().require(factor);
    // Each of a term's two products divides by 2^256.
    long[] scale = fr.toMontgomery(factor.toMontgomeryWords());
    CpuMatrix terms = (CpuMatrix) matrix;
    for (int term = 0; term < terms.terms(); term++) {
      int row = terms.rows()[term] - firstRow;
      int column = terms.columns()[term] - firstColumn;
      if (row >= 0 && row < size && column >= 0 && column < x.size()) {
        terms.value(term, a);
        ((CpuScalars) x).get(column, b);
        fr.multiply(result, a, b);
        fr.multiply(b, result, scale);
        get(row, a);
        fr.add(a, b);
        set(row, a);
      }
    }
  }

  @Override
  public List<Fr> divide(int size, List<Fr> z) {
    z.forEach(curve.scalars()::require);
    Objects.checkFromIndexSize(0, Math.multiplyExact(z.size(), size), size());
    return IntStream.range(0, z.size()).mapToObj(t -> divide(t * size, size, z.get(t))).toList();
  }

  /** Horner's rule, whose running values are the quotient's coefficients. */
  private Fr divide(int first, int count, Fr z) {
    long[] factor = z.toMontgomeryWords();
    Arrays.fill(b, 0);
    for (int position = first + count - 1; position >= first; position--) {
      get(position, a);
      set(position, b);
      fr.multiply(result, b, factor);
      fr.add(result, a);
      FrWords.copy(b, result);
    }
    return curve.scalars().fromWords(b);
  }

  @Override
  void copy(CpuVector source, int from, int to) {
    ((CpuScalars) source).get(from, a);
    set(to, a);
  }

  @Override
  void zero(int position) {
    Arrays.fill(a, 0);
    set(position, a);
  }

  @Override
  void scale(int position, long[] factor) {
    get(position, a);
    fr.multiply(result, a, factor);
    set(position, result);
  }

  @Override
  void addAndSubtract(int first, int second) {
    get(first, a);
    get(second, b);
    FrWords.copy(result, a);
    fr.add(result, b);
    fr.subtract(a, b);
    set(first, result);
    set(second, a);
  }

  @Override
  void swap(int first, int second) {
    get(first, a);
    get(second, b);
    set(first, b);
    set(second, a);
  }

  @Override
  public Point weightedSum(int rows, Weights weights) {
    weights.requireFits(this, rows);
    long[] sum = new long[FrWords.COUNT];
    new WeightBlocks(weights)
        .forEach(
            rows,
            (first, block) -> {
              for (int i = 0; i < block.length; i++) {
                get(first + i, a);
                fr.multiply(result, a, block[i]);
                fr.add(sum, result);
              }
            });
    return Point.generator(curve.g1()).multiply(curve.scalars().fromWords(sum));
  }

  @Override
  void clear() {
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
