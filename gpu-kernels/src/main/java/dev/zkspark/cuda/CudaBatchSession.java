package dev.zkspark.cuda;

import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.nio.IntBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Many MSMs that share their launches: all rows are decoded, then sorted by key and bucket. */
final class CudaBatchSession implements BatchSession {
  private record Buffers(int capacity, Intake intake, Terms terms, CudaPippenger pippenger) {}

  private final Workspace workspace;
  private final BatchSpec spec;
  private final Group group;
  private final @Nullable PointSpec ownPoints;
  private final @Nullable CudaBases bases;
  private final long bucketRoom;
  private final Buffers buffers;
  private final Staging staging;
  private int decodedRows;
  private int largestKey;

  /** The rows' points come from one of {@code ownPoints} and {@code bases}; the other is null. */
  CudaBatchSession(
      Workspace workspace,
      BatchSpec spec,
      @Nullable PointSpec ownPoints,
      @Nullable CudaBases bases,
      long share) {
    this.workspace = workspace;
    this.spec = spec;
    this.ownPoints = ownPoints;
    this.bases = bases;
    group = bases != null ? bases.group() : Objects.requireNonNull(ownPoints).group();
    bucketRoom = Math.min(share / 2, CudaPippenger.MAX_BUCKETS * Sizes.xyzz(group));
    buffers =
        workspace.allocateRows(Math.min(spec.rows(), PairRounds.MAX_POINTS), share, this::layOut);
    staging = buffers.intake().newStaging();
  }

  @Override
  public int capacity() {
    return buffers.capacity();
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    if (ownPoints == null) {
      throw new IllegalStateException("a session over bases takes no points");
    }
    return staging.points();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return staging.scalars();
  }

  @Override
  public IntBuffer keys() {
    return staging.keys().asIntBuffer();
  }

  @Override
  public IntBuffer positions() {
    return staging.positions().asIntBuffer();
  }

  @Override
  public void submit() {
    int rows = staging.scalars().size();
    Intake intake = buffers.intake();
    int first = Objects.checkFromIndexSize(decodedRows + intake.pending(), rows, capacity());
    if (!intake.hasRoomFor(rows)) {
      decodePending();
    }
    long bytes = (long) rows * Integer.BYTES;
    largestKey = Math.max(largestKey, Staging.checkBelow(spec.keys(), staging.keys(), rows));
    workspace.copy().upload(staging.keys(), bytes, buffers.terms().keys().plusInts(first));
    if (bases != null) {
      Staging.checkBelow(bases.size(), staging.positions(), rows);
      workspace
          .copy()
          .upload(staging.positions(), bytes, buffers.terms().positions().plusInts(first));
    }
    intake.receive(staging, rows);
  }

  @Override
  public List<Point> sums(int keys) {
    if (buffers.intake().pending() > 0) {
      decodePending();
    }
    if (decodedRows == 0) {
      return Collections.nCopies(keys, Point.infinity(group));
    }
    Objects.checkIndex(largestKey, keys);
    Terms all = buffers.terms();
    Terms terms =
        new Terms(
            decodedRows,
            all.points(),
            all.digits(),
            keys == 1 ? Address.NULL : all.keys(),
            all.positions());
    CudaPippenger pippenger = buffers.pippenger();
    return pippenger.keySums(
        terms, cheapestSets(decodedRows, keys, pippenger.maxBuckets() * Sizes.xyzz(group)));
  }

  @Override
  public void clear() {
    buffers.intake().discard();
    decodedRows = 0;
    largestKey = 0;
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Buffers layOut(Arena arena, int rows) {
    // The rows may all have one key, or use every key: make room for both.
    BucketSets oneKey = cheapestSets(rows, 1, bucketRoom);
    BucketSets allKeys = cheapestSets(rows, spec.keys(), bucketRoom);
    long wanted = Math.max(oneKey.buckets(), (long) allKeys.withKeys(0, 1).buckets() * spec.keys());
    int buckets = (int) Math.min(wanted, bucketRoom / Sizes.xyzz(group));

    Accumulator accumulator =
        new Accumulator(
            workspace,
            arena,
            group,
            rows,
            oneKey.windows().count(),
            Math.max(buckets, CudaSubgroupCheck.ROUNDS.buckets()));
    Terms terms =
        new Terms(
            0,
            bases == null ? arena.take(rows * Sizes.affine(group)) : bases.points(),
            Digits.allocate(arena, rows),
            arena.takeInts(rows),
            bases == null ? Address.NULL : arena.takeInts(rows));
    return new Buffers(
        rows,
        new Intake(
            workspace,
            arena,
            Math.min(rows, Intake.MAX_ROWS),
            new Intake.Columns(ownPoints, true, spec.reduceScalars()),
            () -> accumulator),
        terms,
        new CudaPippenger(workspace, arena, group, accumulator, buckets));
  }

  private BucketSets cheapestSets(int rows, int keys, long room) {
    return BucketSets.cheapest(group, bases, rows, keys, room);
  }

  private void decodePending() {
    int rows = buffers.intake().pending();
    Terms terms = buffers.terms();
    buffers
        .intake()
        .decode(
            terms.points().plus(decodedRows * Sizes.affine(group)),
            decodedRows,
            scalars -> terms.digits().from(decodedRows).centre(workspace, rows, scalars));
    decodedRows += rows;
  }
}
