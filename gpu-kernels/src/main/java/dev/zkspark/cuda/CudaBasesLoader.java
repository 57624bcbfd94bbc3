package dev.zkspark.cuda;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import java.nio.IntBuffer;
import java.util.BitSet;

/** Fills a {@link CudaBases}, and frees it unless it is finished. */
final class CudaBasesLoader implements BasesLoader {
  private final Workspace workspace;
  private final CudaBases bases;
  private final Scatterer scatterer;
  private final Staging staging;
  private final BitSet placed = new BitSet();
  private boolean finished;

  CudaBasesLoader(Workspace workspace, PointSpec spec, CudaBases bases, long share) {
    this.workspace = workspace;
    this.bases = bases;
    workspace.onClose(this::freeUnfinishedBases);

    Address points = bases.points();
    int count = bases.size();
    scatterer =
        workspace.allocateRows(
            Math.max(1, Math.min(count, Intake.MAX_ROWS)),
            Math.min(share, workspace.budget().sessionLimit()),
            (arena, rows) -> new Scatterer(workspace, arena, rows, spec, points, count));
    staging = scatterer.newStaging();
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
    scatterer.submit(staging);
    IntBuffer positions = positions();
    for (int row = 0; row < rows; row++) {
      placed.set(positions.get(row));
    }
  }

  @Override
  public Bases finish() {
    scatterer.flush();
    if (scatterer.rowsPlaced() != bases.size() || placed.cardinality() != bases.size()) {
      throw new IllegalStateException("not every position among the bases was submitted once");
    }
    bases.precompute(workspace);
    workspace.compute().await();
    finished = true;
    return bases;
  }

  @Override
  public void close() {
    workspace.close();
  }

  private void freeUnfinishedBases() {
    if (!finished) {
      bases.close();
    }
  }
}
