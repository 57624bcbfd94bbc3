package dev.zkspark.cuda;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Objects;

/**
 * An array on the card. Taking rows in, transforming, combining and reading never overlap, so they
 * all use one stretch of scratch memory.
 */
final class CudaFft implements FftSession {
  /** A chunk this much smaller than the array needs no more scratch memory than a transform. */
  private static final int CHUNKS_IN_ARRAY = 8;

  private record Buffers(
      Address array,
      Scatterer scatterer,
      Elements elements,
      Address readPositions,
      Address readBytes) {}

  private final Workspace workspace;
  private final FftSpec spec;
  private final Buffers buffers;
  private final Staging staging;

  CudaFft(Workspace workspace, FftSpec spec) {
    this.workspace = workspace;
    this.spec = spec;
    buffers = workspace.allocate(this::layOut);
    staging = buffers.scatterer().newStaging();
    clear();
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    if (spec.points() == null) {
      throw new IllegalStateException("a session over scalars takes no points");
    }
    return staging.points();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    if (spec.points() != null) {
      throw new IllegalStateException("a session over points takes no scalars");
    }
    return staging.scalars();
  }

  @Override
  public IntBuffer positions() {
    return staging.positions().asIntBuffer();
  }

  @Override
  public void submit() {
    buffers.scatterer().submit(staging);
  }

  @Override
  public void transform(Transform transform) {
    settle(transform.rows());
    buffers.elements().transform(transform);
    workspace.compute().await();
  }

  @Override
  public Point combination(int rows, Weights weights) {
    settle(rows);
    return buffers.elements().combination(rows, weights);
  }

  @Override
  public ByteBuffer read(int rows) {
    buffers.scatterer().flush();
    Staging.checkBelow(spec.rows(), staging.positions(), rows);
    ByteBuffer bytes = column().slots().slice(0, rows * spec.elementBytes());
    Stream stream = workspace.compute();
    stream.upload(staging.positions(), (long) rows * Integer.BYTES, buffers.readPositions());
    buffers.elements().encode(rows, buffers.readPositions(), buffers.readBytes());
    stream.download(buffers.readBytes(), bytes);
    return bytes;
  }

  @Override
  public void clear() {
    buffers.scatterer().restart();
    workspace.compute().fill(buffers.array(), (long) spec.rows() * spec.elementBytes(), 0);
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Buffers layOut(Arena arena) {
    int rows = spec.rows();
    PointSpec points = spec.points();
    int smallest = points == null ? Staging.MAX_ROWS : SubgroupCheck.MOST_TESTED_DIRECTLY;
    int chunkRows =
        Math.min(Math.min(rows, Intake.MAX_ROWS), Math.max(smallest, rows / CHUNKS_IN_ARRAY));
    Address array = arena.take((long) rows * spec.elementBytes());

    Intake.Columns columns = new Intake.Columns(points, points == null, spec.reduceScalars());
    Elements elements =
        points == null
            ? new ScalarElements(workspace, arena, array, rows, chunkRows)
            : new PointElements(workspace, arena, points.group(), array, rows, chunkRows);
    Arena reading = arena.overlay();
    int readRows = Math.min(chunkRows, Staging.MAX_ROWS);
    return new Buffers(
        array,
        new Scatterer(workspace, arena.overlay(), chunkRows, columns, array, rows),
        elements,
        reading.takeInts(readRows),
        reading.take((long) readRows * spec.elementBytes()));
  }

  private EncodedColumn<?> column() {
    return spec.points() == null ? staging.scalars() : staging.points();
  }

  /** Makes the first {@code rows} elements ready for use. */
  private void settle(int rows) {
    Objects.checkFromIndexSize(0, rows, spec.rows());
    buffers.scatterer().flush();
  }
}
