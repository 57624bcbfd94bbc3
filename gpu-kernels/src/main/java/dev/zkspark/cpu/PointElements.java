package dev.zkspark.cpu;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Multiplier;
import dev.zkspark.curve.Point;
import dev.zkspark.field.FrWords;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Points of either group. They stay Jacobian until they leave, in batches that share an inversion.
 */
final class PointElements implements Elements {
  private final Curve curve;
  private final Multiplier multiplier;
  private final PointIntake intake;
  private final AffineArray decoded;
  private final Jacobian[] points;
  private final Jacobian difference;
  private final long[] plainFactor = new long[FrWords.COUNT];

  PointElements(PointSpec spec, int rows, int capacity) {
    curve = new Curve(spec.group());
    multiplier = new Multiplier(curve);
    intake = new PointIntake(curve, spec, capacity);
    decoded = new AffineArray(curve.field(), capacity);
    points = new Jacobian[rows];
    Arrays.setAll(points, i -> new Jacobian(curve.field()));
    difference = new Jacobian(curve.field());
  }

  EncodedColumn<PointLayout> column() {
    return intake.column();
  }

  @Override
  public int take(IntBuffer positions, long rowsBefore) {
    int rows = intake.take(decoded, 0, rowsBefore);
    Affine point = new Affine(curve.field());
    for (int row = 0; row < rows; row++) {
      decoded.get(row, point);
      points[positions.get(row)].set(point);
    }
    return rows;
  }

  /** Appends the points at the first {@code rows} positions to {@code out}. */
  void encode(IntUnaryOperator positions, int rows, PointLayout layout, ByteBuffer out) {
    Jacobian[] chosen = new Jacobian[rows];
    Arrays.setAll(chosen, row -> points[positions.applyAsInt(row)]);
    for (Affine point : curve.toAffine(chosen)) {
      out.put(PointEncoder.encode(curve, point, layout));
    }
  }

  void set(int position, Point point) {
    points[position].set(point.toAffine());
  }

  @Override
  public void copy(Elements source, int from, int to) {
    points[to].set(((PointElements) source).points[from]);
  }

  @Override
  public void zero(int position) {
    points[position].setInfinity();
  }

  @Override
  public void scale(int position, long[] factor) {
    FrWords.copy(plainFactor, factor);
    FrWords.fromMontgomery(plainFactor);
    multiplier.multiply(points[position], plainFactor);
  }

  @Override
  public void addAndSubtract(int first, int second) {
    difference.set(points[second]);
    curve.negate(difference);
    curve.add(difference, points[first]);
    curve.add(points[first], points[second]);
    points[second].set(difference);
  }

  @Override
  public void swap(int first, int second) {
    Jacobian moved = points[first];
    points[first] = points[second];
    points[second] = moved;
  }

  @Override
  public Point combination(int rows, WeightBlocks weights) {
    Pippenger pippenger = Pippenger.ofWholeScalars(curve, new Buckets(curve.field()), rows);
    ScalarArray weight = new ScalarArray(1);
    weights.forEach(
        rows,
        (first, block) -> {
          Affine[] affine = curve.toAffine(Arrays.copyOfRange(points, first, first + block.length));
          for (int i = 0; i < block.length; i++) {
            FrWords.fromMontgomery(block[i]);
            weight.set(0, block[i]);
            pippenger.add(affine[i], weight, 0);
          }
        });
    return pippenger.sum(0);
  }

  @Override
  public void clear() {
    for (Jacobian point : points) {
      point.setInfinity();
    }
  }
}
