package dev.zkspark.cuda;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import java.nio.IntBuffer;

/** Decodes and checks chunks of points, and moves each to its position among the bases. */
final class CudaBasesLoader implements BasesLoader {
  private record Buffers(Intake intake, Address points, Address positions) {}

  private final Workspace workspace;
  private final CudaBases bases;
  private final Buffers buffers;
  private final Staging staging;
  private long rowsPlaced;
  private boolean finished;

  CudaBasesLoader(Workspace workspace, PointSpec spec, int count, long expectedMsms, long share) {
    this.workspace = workspace;
    bases = new CudaBases(workspace.card(), workspace.budget(), spec.group(), count, expectedMsms);
    workspace.onClose(this::freeUnfinishedBases);
    buffers =
        workspace.allocateRows(
            Math.max(1, Math.min(count, Intake.MAX_ROWS)),
            Math.min(share, workspace.budget().sessionLimit()),
            (arena, rows) -> layOut(arena, rows, spec));
    staging = buffers.intake().newStaging();
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    return staging.points();
  }

  @Override
  public IntBuffer positions() {
    return staging.positions().asIntBuffer();
  }

  @Override
  public void submit() {
    int rows = staging.points().size();
    Staging.checkBelow(bases.size(), staging.positions(), rows);
    Intake intake = buffers.intake();
    if (!intake.hasRoomFor(rows)) {
      placeChunk();
    }
    workspace
        .copy()
        .upload(
            staging.positions(),
            (long) rows * Integer.BYTES,
            buffers.positions().plusInts(intake.pending()));
    intake.receive(staging, rows);
  }

  @Override
  public Bases finish() {
    placeChunk();
    if (rowsPlaced != bases.size()) {
      throw new IllegalStateException(rowsPlaced + " of " + bases.size() + " bases were submitted");
    }
    bases.precompute(workspace.compute());
    workspace.compute().await();
    finished = true;
    return bases;
  }

  @Override
  public void close() {
    workspace.close();
  }

  private Buffers layOut(Arena arena, int rows, PointSpec spec) {
    BucketSets rounds = SubgroupCheck.ROUNDS;
    Accumulator accumulator =
        new Accumulator(workspace, arena, spec.group(), rows, rounds.sets(), rounds.buckets());
    return new Buffers(
        new Intake(workspace, arena, rows, spec, false, accumulator),
        arena.take(rows * Sizes.affine(spec.group())),
        arena.takeInts(rows));
  }

  private void placeChunk() {
    int rows = buffers.intake().pending();
    buffers.intake().decode(buffers.points(), Digits.NONE, false, rowsPlaced);
    workspace
        .compute()
        .launch(
            workspace.card().kernel(bases.group(), "scatterPoints"),
            rows,
            rows,
            buffers.points(),
            buffers.positions(),
            bases.points());
    // The next copy overwrites the positions.
    workspace.compute().await();
    rowsPlaced += rows;
  }

  private void freeUnfinishedBases() {
    if (!finished) {
      bases.close();
    }
  }
}
