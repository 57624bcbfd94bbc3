package dev.zkspark.cuda;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PolynomialSession;
import dev.zkspark.compute.PolynomialSpec;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Transform;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Polynomials on the card. Only reading and dividing wait for it, so the other steps of a batch are
 * queued at once. They never overlap, and share one stretch of scratch memory.
 */
final class CudaPolynomials implements PolynomialSession {
  private static final Group GROUP = Group.G1;

  /** What one thread of regroupRows moves. */
  private static final int VECTOR_BYTES = 16;

  /** One of the arrays. */
  private record Stored(Address start, int size, int elementBytes) {
    static Stored allocate(Arena arena, int size, long elementBytes) {
      return new Stored(arena.take(size * elementBytes), size, (int) elementBytes);
    }

    /** Where it starts, if it has that many elements. */
    Address first(int rows) {
      Objects.checkFromIndexSize(0, rows, size);
      return start;
    }
  }

  private record Buffers(
      Map<Array, Stored> arrays,
      Intake intake,
      ScalarTransformer scalarTransformer,
      Address spareScalars,
      PointTransformer pointTransformer,
      RunMultiplier multiplier) {}

  private final Workspace workspace;
  private final PolynomialSpec spec;
  private final Buffers buffers;
  private final Staging staging;
  private int decodedRows;

  CudaPolynomials(Workspace workspace, PolynomialSpec spec, long share) {
    this.workspace = workspace;
    this.spec = spec;
    buffers = workspace.allocateRows(spec.rows(), share, this::layOut);
    staging = buffers.intake().newStaging();
  }

  @Override
  public int capacity() {
    return stored(Array.INPUT).size() >> spec.logSize();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return staging.scalars();
  }

  @Override
  public void submit() {
    int rows = scalars().size();
    Intake intake = buffers.intake();
    Objects.checkFromIndexSize(decodedRows + intake.pending(), rows, stored(Array.INPUT).size());
    if (!intake.hasRoomFor(rows)) {
      decodePending();
    }
    intake.receive(staging, rows);
  }

  @Override
  public void transform(Array array, Transform transform) {
    Address elements = ready(array, transform.rows());
    if (array == Array.POINTS) {
      buffers.pointTransformer().transform(transform, elements);
    } else {
      buffers.scalarTransformer().transform(transform, elements, buffers.spareScalars());
    }
  }

  @Override
  public void regroup(Array from, Array to, Regrouping regrouping) {
    regrouping.checkBetween(from, to);
    int rows = regrouping.toRows();
    int width = stored(to).elementBytes() / VECTOR_BYTES;
    workspace
        .compute()
        .launch(
            workspace.card().kernel("regroupRows"),
            rows * width,
            rows,
            width,
            ready(from, regrouping.fromRows()),
            regrouping.fromLength(),
            regrouping.parts(),
            regrouping.kept(),
            regrouping.toLength(),
            ready(to, rows));
  }

  @Override
  public List<Fr> divide(List<Fr> z) {
    int size = 1 << spec.logSize();
    Address coefficients = ready(Array.WORK, z.size() * size);
    ByteBuffer words =
        scalars().slots().slice(0, z.size() * Fr.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    z.forEach(point -> words.put(point.toMontgomery()));
    Stream stream = workspace.compute();
    Address values = buffers.spareScalars();
    stream.upload(words, words.capacity(), values);
    Kernel divide = workspace.card().transformKernel("dividePolynomials");
    stream.launch(divide, z.size(), z.size(), size, coefficients, values);
    stream.download(values, words);
    List<Fr> remainders = new ArrayList<>();
    long[] remainder = new long[FrWords.COUNT];
    for (LongBuffer all = words.clear().asLongBuffer(); all.hasRemaining(); ) {
      all.get(remainder);
      remainders.add(Fr.fromWords(remainder));
    }
    return remainders;
  }

  @Override
  public void multiply(Array scalars, int runs, Bases bases) {
    int sums = runs * bases.sums();
    Address points = ready(Array.POINTS, sums);
    PointTransformer transformer = buffers.pointTransformer();
    buffers
        .multiplier()
        .multiply(ready(scalars, runs * bases.size()), runs, (CudaBases) bases, transformer.work());
    transformer.makeAffine(sums, 0, Order.NATURAL, points);
  }

  @Override
  public byte[] readScalars(Array scalars, int rows) {
    Encoder encoder = new Encoder(workspace, Address.NULL, buffers.spareScalars());
    encoder.scalars(ready(scalars, rows), rows, ScalarLayout.BIG_ENDIAN);
    return download(encoder, rows * ScalarLayout.BYTES);
  }

  @Override
  public byte[] readPoints(int rows, PointLayout layout) {
    Encoder encoder = new Encoder(workspace, Address.NULL, buffers.pointTransformer().work());
    encoder.points(GROUP, ready(Array.POINTS, rows), rows, layout);
    return download(encoder, rows * layout.bytes(GROUP));
  }

  @Override
  public void clear() {
    buffers.intake().discard();
    decodedRows = 0;
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Buffers layOut(Arena arena, int wantedRows) {
    // A division stages one scalar for each.
    int polynomials = Math.max(1, Math.min(wantedRows >> spec.logSize(), Staging.MAX_ROWS));
    int rows = polynomials << spec.logSize();
    int points = polynomials * spec.pointsEach();
    Map<Array, Stored> arrays = new EnumMap<>(Array.class);
    arrays.put(Array.INPUT, Stored.allocate(arena, rows, Fr.BYTES));
    arrays.put(Array.WORK, Stored.allocate(arena, 2 * rows, Fr.BYTES));
    arrays.put(Array.POINTS, Stored.allocate(arena, points, Sizes.affine(GROUP)));
    Intake intake =
        Intake.ofScalars(workspace, arena, Math.min(rows, Intake.MAX_ROWS), spec.reduceScalars());
    Factors factors = new Factors(workspace, arena);
    ScalarTransformer scalarTransformer =
        new ScalarTransformer(workspace, arena, factors, spec.logSize() + 1);
    PointTransformer pointTransformer =
        new PointTransformer(workspace, arena, () -> arena, GROUP, factors, points);
    return new Buffers(
        arrays,
        intake,
        scalarTransformer,
        arena.overlay().take(2L * rows * Fr.BYTES),
        pointTransformer,
        new RunMultiplier(workspace, arena.overlay(), GROUP, 2 * rows));
  }

  private Stored stored(Array array) {
    return Objects.requireNonNull(buffers.arrays().get(array));
  }

  /** The start of an array whose first {@code rows} elements are about to be used. */
  private Address ready(Array array, int rows) {
    decodePending();
    return stored(array).first(rows);
  }

  private void decodePending() {
    int rows = buffers.intake().pending();
    if (rows > 0) {
      Address end = stored(Array.INPUT).start().plus((long) decodedRows * Fr.BYTES);
      buffers
          .intake()
          .decode(
              Address.NULL,
              decodedRows,
              scalars -> workspace.compute().copy(scalars, (long) rows * Fr.BYTES, end));
      decodedRows += rows;
    }
  }

  private byte[] download(Encoder encoder, int length) {
    byte[] bytes = new byte[length];
    workspace.compute().download(encoder.bytes(), bytes);
    return bytes;
  }
}
