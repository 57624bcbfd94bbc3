package dev.zkspark.cpu;

import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Point;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds decoded rows, chained by key, and runs one MSM after another in the same buckets. */
final class CpuBatchSession implements BatchSession {
  /** A scalar, a position and a link. */
  private static final int BYTES_PER_ROW = ScalarArray.BYTES_PER_SCALAR + 2 * Integer.BYTES;

  private final GroupLaw law;
  private final Buckets buckets;
  private final Point infinity;

  /** Null where the points are bases. Otherwise a row's position is its own number. */
  private final @Nullable PointIntake pointIntake;

  private final ScalarIntake scalarIntake;
  private final IntBuffer stagedKeys;
  private final IntBuffer stagedPositions;

  private final AffineArray points;
  private final ScalarArray scalars;
  private final int[] positions;
  private final int[] previousRowOfSameKey;
  private final int[] lastRowOfKey;
  private final int[] rowCountOfKey;
  private int size;

  private CpuBatchSession(
      GroupLaw law, BatchSpec spec, int capacity, AffineArray points, @Nullable PointSpec own) {
    this.law = law;
    this.points = points;
    buckets = new Buckets(law.field());
    infinity = Point.infinity(law.group());
    int stagedRows = Math.min(capacity, Capacities.stagedRows(law.group(), capacity));
    pointIntake = own == null ? null : new PointIntake(law, own, stagedRows);
    Curve curve = law.group().curve();
    scalarIntake = new ScalarIntake(new ScalarSpec(curve, spec.reduceScalars()), stagedRows);
    stagedKeys = IntBuffer.allocate(stagedRows);
    stagedPositions = IntBuffer.allocate(stagedRows);
    scalars = new ScalarArray(curve.scalars(), capacity);
    positions = new int[capacity];
    previousRowOfSameKey = new int[capacity];
    lastRowOfKey = new int[spec.keys()];
    rowCountOfKey = new int[spec.keys()];
  }

  static CpuBatchSession withOwnPoints(PointSpec points, BatchSpec spec) {
    GroupLaw law = new GroupLaw(points.group());
    int bytesPerRow = BYTES_PER_ROW + AffineArray.bytesPerPoint(law.field());
    int capacity = Math.min(spec.rows(), Capacities.batchRows(bytesPerRow));
    AffineArray decoded = new AffineArray(law.field(), capacity);
    return new CpuBatchSession(law, spec, capacity, decoded, points);
  }

  static CpuBatchSession over(CpuBases bases, BatchSpec spec) {
    int capacity = Math.min(spec.rows(), Capacities.batchRows(BYTES_PER_ROW));
    return new CpuBatchSession(new GroupLaw(bases.group()), spec, capacity, bases.points(), null);
  }

  @Override
  public int capacity() {
    return positions.length;
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    if (pointIntake == null) {
      throw new IllegalStateException("a session over bases takes positions, not points");
    }
    return pointIntake.column();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return scalarIntake.column();
  }

  @Override
  public IntBuffer keys() {
    return stagedKeys;
  }

  @Override
  public IntBuffer positions() {
    return stagedPositions;
  }

  @Override
  public void submit() {
    Objects.checkFromIndexSize(size, scalars().size(), capacity());
    int rows =
        pointIntake == null
            ? scalarIntake.take(scalars, size, size)
            : scalarIntake.takeWith(pointIntake, points, scalars, size, size);
    for (int staged = 0; staged < rows; staged++) {
      int row = size++;
      int key = stagedKeys.get(staged);
      positions[row] = pointIntake == null ? stagedPositions.get(staged) : row;
      previousRowOfSameKey[row] = lastRowOfKey[key];
      lastRowOfKey[key] = row;
      rowCountOfKey[key]++;
    }
  }

  @Override
  public List<Point> sums(int keys) {
    return IntStream.range(0, keys).mapToObj(this::sum).toList();
  }

  private Point sum(int key) {
    if (rowCountOfKey[key] == 0) {
      return infinity;
    }
    CpuPippenger pippenger = CpuPippenger.ofWholeScalars(law, buckets, rowCountOfKey[key]);
    Affine point = new Affine(law.field());
    int row = lastRowOfKey[key];
    for (int i = 0; i < rowCountOfKey[key]; i++) {
      points.get(positions[row], point);
      pippenger.add(point, scalars, row);
      row = previousRowOfSameKey[row];
    }
    return pippenger.sum(0);
  }

  @Override
  public void clear() {
    Arrays.fill(rowCountOfKey, 0);
    size = 0;
  }

  @Override
  public void close() {}
}
