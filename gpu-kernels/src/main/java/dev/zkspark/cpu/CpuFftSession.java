package dev.zkspark.cpu;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Objects;

/** Transforms an array on the heap, in place. Rows are checked as they are submitted. */
final class CpuFftSession implements FftSession {
  private final int size;
  private final Elements elements;
  private final IntBuffer positions;
  private final ByteBuffer encoded;
  private long submitted;

  CpuFftSession(FftSpec spec) {
    size = spec.rows();
    PointSpec points = spec.points();
    int capacity = Capacities.stagedRows(points == null ? Group.G1 : points.group(), size);
    elements =
        points == null
            ? new ScalarElements(spec.reduceScalars(), size, capacity)
            : new PointElements(points, size, capacity);
    positions = IntBuffer.allocate(capacity);
    encoded = ByteBuffer.allocate(capacity * spec.widestRead());
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    return pointElements().column();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return scalarElements().column();
  }

  @Override
  public IntBuffer positions() {
    return positions;
  }

  @Override
  public void submit() {
    submitted += elements.take(positions, submitted);
  }

  @Override
  public void transform(Transform transform) {
    Objects.checkFromIndexSize(0, transform.rows(), size);
    new Butterflies(elements, transform).run();
  }

  @Override
  public Point combination(int rows, Weights weights) {
    Objects.checkFromIndexSize(0, rows, size);
    return elements.combination(rows, new WeightBlocks(weights));
  }

  @Override
  public ByteBuffer read(int rows) {
    return elements instanceof PointElements
        ? read(rows, PointLayout.ZCASH_UNCOMPRESSED)
        : read(rows, ScalarLayout.BIG_ENDIAN);
  }

  @Override
  public ByteBuffer read(int rows, PointLayout layout) {
    pointElements().encode(positions::get, rows, layout, encoded.clear());
    return encoded.flip();
  }

  @Override
  public ByteBuffer read(int rows, ScalarLayout layout) {
    scalarElements().encode(positions::get, rows, layout, encoded.clear());
    return encoded.flip();
  }

  @Override
  public void clear() {
    elements.clear();
    submitted = 0;
  }

  @Override
  public void close() {}

  private PointElements pointElements() {
    if (elements instanceof PointElements points) {
      return points;
    }
    throw new IllegalStateException("the session is over scalars");
  }

  private ScalarElements scalarElements() {
    if (elements instanceof ScalarElements scalars) {
      return scalars;
    }
    throw new IllegalStateException("the session is over points");
  }
}
