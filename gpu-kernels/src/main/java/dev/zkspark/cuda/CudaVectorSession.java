package dev.zkspark.cuda;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Vectors on the card. Taking rows in, the vectors' steps and reading never overlap, so they all
 * use one stretch of scratch memory.
 */
final class CudaVectorSession implements VectorSession {
  /** A chunk this much smaller than a vector needs no more scratch memory than a transform. */
  private static final int CHUNKS_IN_VECTOR = 8;

  private record Buffers(
      int batch,
      Map<String, CudaVector> vectors,
      Scatterer scatterer,
      Encoder encoder,
      CudaMatrix matrix,
      Address matrixLayouts) {}

  /** What each declared MSM may take: the rows that it adds at a time, and its buckets. */
  private record MsmRoom(int chunkRows, long bucketBytes) {
    static final MsmRoom LEAST = new MsmRoom(1, 1 << 20);
  }

  private final Workspace workspace;
  private final VectorSpec spec;
  private final Buffers buffers;
  private final Staging staging;
  private @Nullable CudaMatrixLoader matrixLoader;

  /** {@code share} bounds the batch, and the room that makes MSMs faster. */
  CudaVectorSession(Workspace workspace, VectorSpec spec, long share) {
    this.workspace = workspace;
    this.spec = spec;
    buffers = spec.msmRows().isEmpty() ? allocateBatch(share) : allocateWithMsms(share);
    staging = buffers.scatterer().newStaging();
    clear();
  }

  @Override
  public int batch() {
    return buffers.batch();
  }

  @Override
  public CudaVector vector(String name) {
    return Objects.requireNonNull(buffers.vectors().get(name), name);
  }

  @Override
  public CudaVector input() {
    return vector(VectorSpec.INPUT);
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    if (spec.input() instanceof ScalarSpec) {
      throw new IllegalStateException("the session takes scalars");
    }
    return staging.points();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    if (spec.input() instanceof PointSpec) {
      throw new IllegalStateException("the session takes points");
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
  public void append() {
    buffers.scatterer().append(staging);
  }

  @Override
  public ByteBuffer read(int rows, PointLayout layout) {
    ByteBuffer slots = points().slots();
    Group group = ((PointSpec) spec.input()).group();
    return read(
        rows,
        slots.slice(0, rows * layout.bytes(group)),
        encoder -> encoder.points(group, input().array, rows, layout));
  }

  @Override
  public ByteBuffer read(int rows, ScalarLayout layout) {
    return read(
        rows,
        scalars().slots().slice(0, rows * ScalarLayout.BYTES),
        encoder -> encoder.scalars(input().array, rows, layout));
  }

  private ByteBuffer read(int rows, ByteBuffer bytes, Consumer<Encoder> encode) {
    buffers.scatterer().flush();
    Staging.checkBelow(input().size(), staging.positions(), rows);
    Stream stream = workspace.compute();
    Encoder encoder = buffers.encoder();
    stream.upload(staging.positions(), (long) rows * Integer.BYTES, encoder.positions());
    encode.accept(encoder);
    stream.download(encoder.bytes(), bytes);
    return bytes;
  }

  @Override
  public MatrixLoader loadMatrix() {
    if (matrixLoader == null) {
      matrixLoader = new CudaMatrixLoader(workspace, buffers.matrix(), buffers.matrixLayouts());
    }
    return matrixLoader.restart();
  }

  @Override
  public void clear() {
    buffers.scatterer().restart();
    CudaVector input = input();
    workspace.compute().fill(input.array, (long) input.size() * input.kind().bytes(), 0);
  }

  @Override
  public void wipe() {
    workspace.wipe();
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Buffers allocateBatch(long share) {
    int rows = spec.inputRows();
    return spec.batch() == 1 && !feedsMsms()
        ? workspace.allocate(arena -> layOut(arena, 1, MsmRoom.LEAST))
        : workspace.allocateRows(
            spec.batch() * rows,
            share,
            (arena, granted) -> layOut(arena, Math.max(1, granted / rows), MsmRoom.LEAST));
  }

  /** Long vectors may exceed the share. Making others wait is faster than MSMs in tiny chunks. */
  private Buffers allocateWithMsms(long share) {
    long least = Arena.measure(arena -> layOut(arena, 1, MsmRoom.LEAST));
    long room = Math.min(workspace.budget().sessionLimit(), Math.max(share, 2 * least));
    long bucketBytes = Math.max(MsmRoom.LEAST.bucketBytes(), (room - least) / 2);
    return workspace.allocateRows(
        Collections.max(spec.msmRows().values()),
        room,
        (arena, rows) -> layOut(arena, 1, new MsmRoom(rows, bucketBytes)));
  }

  /** The arrays, the matrix and the tables of powers last. All else is an overlay. */
  private Buffers layOut(Arena arena, int batch, MsmRoom msmRoom) {
    int terms = Math.max(0, spec.matrixTerms());
    CudaMatrix matrix = CudaMatrix.layOut(arena, spec.curve(), terms);
    Address matrixLayouts = arena.take(Math.min(terms, Staging.MAX_ROWS));
    List<Address> arrays = new ArrayList<>();
    for (VectorSpec.Declaration vector : spec.vectors()) {
      arrays.add(arena.take((long) batch * vector.rows() * vector.kind().bytes()));
    }
    VectorTools tools = layOutTools(arena, batch, arrays.get(0), msmRoom);
    Map<String, CudaVector> vectors = new HashMap<>();
    for (int i = 0; i < arrays.size(); i++) {
      VectorSpec.Declaration vector = spec.vectors().get(i);
      int size = Math.multiplyExact(batch, vector.rows());
      vectors.put(
          vector.name(),
          vector.kind() instanceof ElementKind.Points points
              ? new CudaPoints(tools, arena, points.group(), arrays.get(i), size)
              : new CudaScalars(tools, arena, arrays.get(i), size));
    }
    Arena reading = arena.overlay();
    int readRows = Math.min(tools.chunkRows(), Staging.MAX_ROWS);
    Encoder encoder =
        new Encoder(
            workspace,
            reading.takeInts(readRows),
            reading.take((long) readRows * spec.input().widestRead()));
    return new Buffers(batch, vectors, tools.scatterer(), encoder, matrix, matrixLayouts);
  }

  private VectorTools layOutTools(Arena arena, int batch, Address input, MsmRoom msmRoom) {
    int rows = batch * spec.inputRows();
    int smallest =
        spec.input() instanceof PointSpec
            ? CudaSubgroupCheck.MOST_TESTED_DIRECTLY
            : Staging.MAX_ROWS;
    // An MSM's scratch memory has room for the largest chunks.
    int affordable = feedsMsms() ? rows : Math.max(smallest, rows / CHUNKS_IN_VECTOR);
    int chunkRows = Math.min(Math.min(rows, Intake.MAX_ROWS), affordable);
    int scalars = longest(new ElementKind.Scalars(spec.curve()));
    int sums = longest(new ElementKind.Points(spec.curve().g1()));
    Factors factors = new Factors(workspace, arena);
    PowerTable pointRoots = new PowerTable(workspace, arena);
    int logScalars = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(scalars);
    return new VectorTools(
        workspace,
        spec,
        factors,
        pointRoots,
        new ScalarTransformer(workspace, arena, factors, logScalars),
        new Scatterer(workspace, arena.overlay(), chunkRows, spec.input(), input, rows),
        feedsMsms()
            ? new VectorMsm(
                workspace, arena.overlay(), spec.curve().g1(), batch * scalars, batch * sums)
            : null,
        layOutMsms(arena, msmRoom),
        chunkRows);
  }

  private Map<Group, SingleMsm> layOutMsms(Arena arena, MsmRoom room) {
    Map<Group, SingleMsm> msms = new HashMap<>();
    spec.msmRows()
        .forEach(
            (group, rows) ->
                msms.put(
                    group,
                    new SingleMsm(
                        workspace,
                        arena.overlay(),
                        group,
                        rows,
                        Math.min(rows, room.chunkRows()),
                        room.bucketBytes())));
    return msms;
  }

  private boolean feedsMsms() {
    return longest(new ElementKind.Scalars(spec.curve())) > 0
        && longest(new ElementKind.Points(spec.curve().g1())) > 0;
  }

  /** The most rows that a vector of this kind declares, or 0 if there is none. */
  private int longest(ElementKind kind) {
    return spec.vectors().stream()
        .filter(vector -> vector.kind().equals(kind))
        .mapToInt(VectorSpec.Declaration::rows)
        .max()
        .orElse(0);
  }
}
