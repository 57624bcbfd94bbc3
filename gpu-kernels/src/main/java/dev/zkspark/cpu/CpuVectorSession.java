package dev.zkspark.cpu;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.Vector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Vectors on the heap, which are transformed in place. Rows are checked as they are submitted. */
final class CpuVectorSession implements VectorSession {
  /** A CPU gains nothing from a batch. A few blobs in one let any host test what GPUs rely on. */
  private static final int MOST_BATCHED_ROWS = 1 << 14;

  private final int batch;
  private final Map<String, CpuVector> vectors = new HashMap<>();
  private final CpuVector input;
  private final IntBuffer positions;
  private final ByteBuffer encoded;
  private final CpuMatrixLoader matrix;
  private long submitted;

  CpuVectorSession(VectorSpec spec) {
    batch = Math.max(1, Math.min(spec.batch(), MOST_BATCHED_ROWS / spec.inputRows()));
    int rows = batch * spec.inputRows();
    Group group = spec.input() instanceof PointSpec points ? points.group() : spec.curve().g1();
    int capacity = Capacities.stagedRows(group, rows);
    input = newVector(spec, spec.input(), rows, capacity);
    vectors.put(VectorSpec.INPUT, input);
    for (VectorSpec.Declaration vector : spec.vectors()) {
      ColumnSpec unused =
          vector.kind() instanceof ElementKind.Points points
              ? PointSpec.of(points.group(), false)
              : new ScalarSpec(spec.curve(), false);
      vectors.computeIfAbsent(
          vector.name(), name -> newVector(spec, unused, batch * vector.rows(), 0));
    }
    matrix = new CpuMatrixLoader(spec.curve(), Math.max(0, spec.matrixTerms()));
    positions = IntBuffer.allocate(capacity);
    encoded = ByteBuffer.allocate(capacity * spec.input().widestRead());
  }

  private static CpuVector newVector(VectorSpec spec, ColumnSpec column, int rows, int stagedRows) {
    return column instanceof PointSpec points
        ? new CpuPoints(points, rows, stagedRows)
        : new CpuScalars(spec, (ScalarSpec) column, rows, stagedRows);
  }

  @Override
  public int batch() {
    return batch;
  }

  @Override
  public Vector vector(String name) {
    return Objects.requireNonNull(vectors.get(name), name);
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    return inputPoints().column();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return inputScalars().column();
  }

  @Override
  public IntBuffer positions() {
    return positions;
  }

  @Override
  public void submit() {
    submitted += input.take(positions::get, submitted);
  }

  @Override
  public void append() {
    int first = Math.toIntExact(submitted);
    submitted += input.take(row -> first + row, submitted);
  }

  @Override
  public ByteBuffer read(int rows, PointLayout layout) {
    inputPoints().encode(positions::get, rows, layout, encoded.clear());
    return encoded.flip();
  }

  @Override
  public ByteBuffer read(int rows, ScalarLayout layout) {
    inputScalars().encode(positions::get, rows, layout, encoded.clear());
    return encoded.flip();
  }

  @Override
  public MatrixLoader loadMatrix() {
    return matrix.restart();
  }

  @Override
  public void clear() {
    input.clear();
    submitted = 0;
  }

  @Override
  public void close() {}

  private CpuPoints inputPoints() {
    if (input instanceof CpuPoints points) {
      return points;
    }
    throw new IllegalStateException("the session takes scalars");
  }

  private CpuScalars inputScalars() {
    if (input instanceof CpuScalars scalars) {
      return scalars;
    }
    throw new IllegalStateException("the session takes points");
  }
}
