package dev.zkspark.cuda;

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
import java.util.function.Consumer;

/**
 * An array on the card. Taking rows in, transforming, combining and reading never overlap, so they
 * all use one stretch of scratch memory.
 */
final class CudaFft implements FftSession {
  /** A chunk this much smaller than the array needs no more scratch memory than a transform. */
  private static final int CHUNKS_IN_ARRAY = 8;

  private record Buffers(Address array, Scatterer scatterer, Elements elements, Encoder encoder) {}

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
    return spec.points() == null
        ? read(rows, ScalarLayout.BIG_ENDIAN)
        : read(rows, PointLayout.ZCASH_UNCOMPRESSED);
  }

  @Override
  public ByteBuffer read(int rows, PointLayout layout) {
    EncodedColumn<PointLayout> column = points();
    Group group = Objects.requireNonNull(spec.points()).group();
    return read(
        rows,
        column.slots().slice(0, rows * layout.bytes(group)),
        encoder -> encoder.points(group, buffers.array(), rows, layout));
  }

  @Override
  public ByteBuffer read(int rows, ScalarLayout layout) {
    return read(
        rows,
        scalars().slots().slice(0, rows * ScalarLayout.BYTES),
        encoder -> encoder.scalars(buffers.array(), rows, layout));
  }

  private ByteBuffer read(int rows, ByteBuffer bytes, Consumer<Encoder> encode) {
    buffers.scatterer().flush();
    Staging.checkBelow(spec.rows(), staging.positions(), rows);
    Stream stream = workspace.compute();
    Encoder encoder = buffers.encoder();
    stream.upload(staging.positions(), (long) rows * Integer.BYTES, encoder.positions());
    encode.accept(encoder);
    stream.download(encoder.bytes(), bytes);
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
        new Encoder(
            workspace,
            reading.takeInts(readRows),
            reading.take((long) readRows * spec.widestRead())));
  }

  /** Makes the first {@code rows} elements ready for use. */
  private void settle(int rows) {
    Objects.checkFromIndexSize(0, rows, spec.rows());
    buffers.scatterer().flush();
  }
}
