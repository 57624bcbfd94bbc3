package dev.zkspark.cpu;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.PolynomialSession;
import dev.zkspark.compute.PolynomialSpec;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Transform;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Polynomials on the heap. Rows are checked as they are submitted. */
final class CpuPolynomials implements PolynomialSession {
  /** A CPU gains nothing from a batch. A few blobs in one let any host test what GPUs rely on. */
  private static final int MOST_SHARED_ROWS = 1 << 14;

  private final PolynomialSpec spec;
  private final int capacity;
  private final ScalarElements input;
  private final ScalarElements work;
  private final PointElements points;
  private final IntBuffer positions;
  private final Curve curve = new Curve(Group.G1);
  private final Buckets buckets = new Buckets(curve.field());
  private int submitted;

  CpuPolynomials(PolynomialSpec spec) {
    this.spec = spec;
    capacity = Math.max(1, Math.min(spec.rows(), MOST_SHARED_ROWS) >> spec.logSize());
    int rows = capacity << spec.logSize();
    positions = IntBuffer.allocate(Capacities.stagedRows(Group.G1, rows));
    input = new ScalarElements(spec.reduceScalars(), rows, positions.capacity());
    work = new ScalarElements(false, 2 * rows, 0);
    points = new PointElements(PointSpec.of(Group.G1, false), capacity * spec.pointsEach(), 0);
  }

  @Override
  public int capacity() {
    return capacity;
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return input.column();
  }

  @Override
  public void submit() {
    int rows = scalars().size();
    Objects.checkFromIndexSize(submitted, rows, capacity << spec.logSize());
    for (int row = 0; row < rows; row++) {
      positions.put(row, submitted + row);
    }
    submitted += input.take(positions, submitted);
  }

  @Override
  public void transform(Array array, Transform transform) {
    new Butterflies(elements(array), transform).run();
  }

  @Override
  public void regroup(Array from, Array to, Regrouping regrouping) {
    regrouping.checkBetween(from, to);
    Elements source = elements(from);
    Elements target = elements(to);
    int parts = regrouping.parts();
    for (int row = 0; row < regrouping.toRows(); row++) {
      int part = row / regrouping.toLength();
      int index = row % regrouping.toLength();
      if (index < regrouping.kept()) {
        int start = part / parts * regrouping.fromLength();
        target.copy(source, start + index * parts + part % parts, row);
      } else {
        target.zero(row);
      }
    }
  }

  @Override
  public List<Fr> divide(List<Fr> z) {
    int size = 1 << spec.logSize();
    return IntStream.range(0, z.size())
        .mapToObj(t -> work.divide(t * size, size, z.get(t)))
        .toList();
  }

  @Override
  public void multiply(Array scalars, int runs, Bases bases) {
    for (int run = 0; run < runs; run++) {
      for (int sum = 0; sum < bases.sums(); sum++) {
        points.set(
            run * bases.sums() + sum,
            sum((ScalarElements) elements(scalars), run * bases.size(), (CpuBases) bases, sum));
      }
    }
  }

  @Override
  public byte[] readScalars(Array scalars, int rows) {
    ByteBuffer bytes = ByteBuffer.allocate(rows * ScalarLayout.BYTES);
    ((ScalarElements) elements(scalars)).encode(row -> row, rows, ScalarLayout.BIG_ENDIAN, bytes);
    return bytes.array();
  }

  @Override
  public byte[] readPoints(int rows, PointLayout layout) {
    ByteBuffer bytes = ByteBuffer.allocate(rows * layout.bytes(Group.G1));
    points.encode(row -> row, rows, layout, bytes);
    return bytes.array();
  }

  @Override
  public void clear() {
    submitted = 0;
  }

  @Override
  public void close() {}

  private Point sum(ScalarElements scalars, int firstScalar, CpuBases bases, int sum) {
    Pippenger pippenger = Pippenger.ofWholeScalars(curve, buckets, bases.size() / bases.sums());
    Affine point = new Affine(curve.field());
    ScalarArray scalar = new ScalarArray(1);
    long[] words = new long[FrWords.COUNT];
    for (int i = sum; i < bases.size(); i += bases.sums()) {
      bases.points().get(i, point);
      scalars.get(firstScalar + i, words);
      scalar.set(0, words);
      pippenger.add(point, scalar, 0);
    }
    return pippenger.sum(0);
  }

  private Elements elements(Array array) {
    return switch (array) {
      case INPUT -> input;
      case WORK -> work;
      case POINTS -> points;
    };
  }
}
