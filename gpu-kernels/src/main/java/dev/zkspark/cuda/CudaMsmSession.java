package dev.zkspark.cuda;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A streaming MSM. Chunks of rows are added to buckets that stay on the card and are reduced once.
 * If the buckets of all windows do not fit, each chunk is summed a few windows at a time instead.
 */
final class CudaMsmSession implements MsmSession {
  private record Buffers(Intake intake, Address points, Digits digits, CudaPippenger pippenger) {}

  private final Workspace workspace;
  private final MsmSpec spec;
  private final int windowsAtOnce;
  private final Buffers buffers;
  private final Staging staging;
  private final List<Point> sums;
  private long rowsAdded;

  CudaMsmSession(Workspace workspace, MsmSpec spec, long share) {
    this.workspace = workspace;
    this.spec = spec;
    Windows windows = spec.windows();
    Group group = spec.points().group();
    long limit = workspace.budget().sessionLimit();
    long windowBytes = WindowCost.bytesPerWindow(group, windows.bits());
    windowsAtOnce = (int) Math.max(1, Math.min(windows.count(), limit / 2 / windowBytes));

    // Wide windows may exceed this task's share. Making others wait is faster than tiny chunks.
    long room = Math.min(limit, Math.max(share, 2 * windowBytes * windowsAtOnce));
    int rows = (int) Math.max(1, Math.min(spec.expectedRows(), Intake.MAX_ROWS));
    buffers = workspace.allocateRows(rows, room, this::layOut);
    staging = buffers.intake().newStaging();
    sums = new ArrayList<>(Collections.nCopies(windows.count(), Point.infinity(group)));
    buffers.pippenger().clear(pass(0));
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    return staging.points();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return staging.scalars();
  }

  @Override
  public void submit() {
    int rows = staging.scalars().size();
    if (!buffers.intake().hasRoomFor(rows)) {
      addChunk();
    }
    buffers.intake().receive(staging, rows);
  }

  @Override
  public List<Point> finish() {
    addChunk();
    return bucketsPersist() ? buffers.pippenger().setSums(pass(0)) : List.copyOf(sums);
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Buffers layOut(Arena arena, int rows) {
    Group group = spec.points().group();
    int buckets = pass(0).buckets();
    Accumulator accumulator =
        new Accumulator(
            workspace,
            arena,
            group,
            rows,
            Math.max(windowsAtOnce, CudaSubgroupCheck.ROUNDS.sets()),
            Math.max(buckets, CudaSubgroupCheck.ROUNDS.buckets()));
    return new Buffers(
        new Intake(
            workspace,
            arena,
            rows,
            new Intake.Columns(spec.points(), true, spec.reduceScalars()),
            () -> accumulator),
        arena.take(rows * Sizes.affine(group)),
        Digits.allocate(arena, rows),
        new CudaPippenger(workspace, arena, group, accumulator, buckets));
  }

  /** If the buckets persist, this returns while the card still adds, and the task reads on. */
  private void addChunk() {
    Terms terms = Terms.paired(buffers.intake().pending(), buffers.points(), buffers.digits());
    buffers
        .intake()
        .decode(
            terms.points(),
            rowsAdded,
            scalars -> terms.digits().centre(workspace, terms.rows(), scalars));
    rowsAdded += terms.rows();
    if (bucketsPersist()) {
      buffers.pippenger().add(terms, pass(0));
    } else {
      sumInPasses(terms);
    }
  }

  private void sumInPasses(Terms terms) {
    CudaPippenger pippenger = buffers.pippenger();
    for (int window = 0; window < sums.size(); ) {
      BucketSets sets = pass(window);
      pippenger.clear(sets);
      pippenger.add(terms, sets);
      for (Point sum : pippenger.setSums(sets)) {
        sums.set(window, sums.get(window).add(sum));
        window++;
      }
    }
  }

  private boolean bucketsPersist() {
    return windowsAtOnce == spec.windows().count();
  }

  /** The windows that are summed together, from the spec's {@code window}-th on. */
  private BucketSets pass(int window) {
    Windows all = spec.windows();
    return BucketSets.of(
        new Windows(
            all.bits(), all.first() + window, Math.min(windowsAtOnce, all.count() - window)));
  }
}
