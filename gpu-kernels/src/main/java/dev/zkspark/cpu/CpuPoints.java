package dev.zkspark.cpu;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Multiplier;
import dev.zkspark.curve.Point;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.ScalarField;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Points of any group. They stay in Jacobian coordinates until they are read. */
final class CpuPoints extends CpuVector implements PointVector {
  /** How many points share one inversion when they are encoded. */
  private static final int ENCODED_AT_ONCE = 1 << 12;

  private final GroupLaw law;
  private final ScalarField scalars;
  private final Multiplier multiplier;
  private final PointIntake intake;
  private final AffineArray decoded;
  private final Jacobian[] points;
  private final Jacobian difference;
  private final long[] plainFactor = new long[FrWords.COUNT];

  CpuPoints(PointSpec spec, int rows, int stagedRows) {
    law = new GroupLaw(spec.group());
    scalars = spec.group().curve().scalars();
    multiplier = new Multiplier(law);
    intake = new PointIntake(law, spec, stagedRows);
    decoded = new AffineArray(law.field(), stagedRows);
    points = new Jacobian[rows];
    Arrays.setAll(points, i -> new Jacobian(law.field()));
    difference = new Jacobian(law.field());
  }

  @Override
  public Group group() {
    return law.group();
  }

  @Override
  public int size() {
    return points.length;
  }

  EncodedColumn<PointLayout> column() {
    return intake.column();
  }

  @Override
  int take(IntUnaryOperator positionOf, long rowsBefore) {
    int rows = intake.take(decoded, 0, rowsBefore);
    Affine point = new Affine(law.field());
    for (int row = 0; row < rows; row++) {
      decoded.get(row, point);
      law.set(points[positionOf.applyAsInt(row)], point);
    }
    return rows;
  }

  /** Appends the points at the first {@code rows} positions to {@code out}. */
  void encode(IntUnaryOperator positionOf, int rows, PointLayout layout, ByteBuffer out) {
    Jacobian[] chosen = new Jacobian[rows];
    Arrays.setAll(chosen, row -> points[positionOf.applyAsInt(row)]);
    for (int first = 0; first < rows; first += ENCODED_AT_ONCE) {
      int stop = Math.min(rows, first + ENCODED_AT_ONCE);
      for (Affine point : law.toAffine(Arrays.copyOfRange(chosen, first, stop))) {
        out.put(PointEncoder.encode(law, point, layout));
      }
    }
  }

  @Override
  public void multiplyBy(MatrixTerms matrix) {
    matrix.requireFits(this);
    for (int k = 0; k < matrix.scaled(); k++) {
      for (int word = 0; word < FrWords.COUNT; word++) {
        plainFactor[word] = matrix.factorWord(k, word);
      }
      Jacobian product = points[matrix.columns() + k];
      product.set(points[matrix.scaledColumn(k)]);
      multiplier.multiply(product, scalars.fromWords(plainFactor));
    }
    Jacobian[] sums = new Jacobian[matrix.rows()];
    Arrays.setAll(sums, row -> new Jacobian(law.field()));
    for (int term = 0; term < matrix.count(); term++) {
      difference.set(points[matrix.operand(term)]);
      if (matrix.subtracts(term)) {
        law.negate(difference);
      }
      law.add(sums[matrix.row(term)], difference);
    }
    System.arraycopy(sums, 0, points, 0, sums.length);
  }

  @Override
  public void readFirst(List<byte[]> targets, PointLayout layout) {
    int done = 0;
    for (byte[] target : targets) {
      int first = done;
      int rows = target.length / layout.bytes(group());
      encode(row -> first + row, rows, layout, ByteBuffer.wrap(target));
      done += rows;
    }
  }

  /** See {@link ScalarVector#msm}. */
  void setToMsms(CpuScalars factors, int runs, CpuBases bases) {
    Buckets buckets = new Buckets(law.field());
    Affine point = new Affine(law.field());
    ScalarArray scalar = new ScalarArray(scalars, 1);
    long[] words = new long[FrWords.COUNT];
    for (int sum = 0; sum < runs * bases.sums(); sum++) {
      CpuPippenger pippenger =
          CpuPippenger.ofWholeScalars(law, buckets, bases.size() / bases.sums());
      for (int i = sum % bases.sums(); i < bases.size(); i += bases.sums()) {
        bases.points().get(i, point);
        factors.get(sum / bases.sums() * bases.size() + i, words);
        scalar.set(0, words);
        pippenger.add(point, scalar, 0);
      }
      law.set(points[sum], pippenger.sum(0).toAffine());
    }
  }

  @Override
  void copy(CpuVector source, int from, int to) {
    points[to].set(((CpuPoints) source).points[from]);
  }

  @Override
  void zero(int position) {
    points[position].setInfinity();
  }

  @Override
  void scale(int position, long[] factor) {
    FrWords.copy(plainFactor, factor);
    scalars.words().fromMontgomery(plainFactor);
    multiplier.multiply(points[position], scalars.fromWords(plainFactor));
  }

  @Override
  void addAndSubtract(int first, int second) {
    difference.set(points[second]);
    law.negate(difference);
    law.add(difference, points[first]);
    law.add(points[first], points[second]);
    points[second].set(difference);
  }

  @Override
  void swap(int first, int second) {
    Jacobian moved = points[first];
    points[first] = points[second];
    points[second] = moved;
  }

  @Override
  public Point weightedSum(int rows, Weights weights) {
    weights.requireFits(this, rows);
    CpuPippenger pippenger = CpuPippenger.ofWholeScalars(law, new Buckets(law.field()), rows);
    ScalarArray weight = new ScalarArray(scalars, 1);
    new WeightBlocks(weights)
        .forEach(
            rows,
            (first, block) -> {
              Affine[] affine =
                  law.toAffine(Arrays.copyOfRange(points, first, first + block.length));
              for (int i = 0; i < block.length; i++) {
                scalars.words().fromMontgomery(block[i]);
                weight.set(0, block[i]);
                pippenger.add(affine[i], weight, 0);
              }
            });
    return pippenger.sum(0);
  }

  @Override
  void clear() {
    for (Jacobian point : points) {
      point.setInfinity();
    }
  }
}
