package dev.zkspark.cuda;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.ScalarLayout;
import java.nio.IntBuffer;
import java.util.Objects;

/** Copies terms straight to their places on the card, and decodes their values there. */
final class CudaMatrixLoader implements MatrixLoader {
  private final Workspace workspace;
  private final CudaMatrix room;
  private final Address layouts;
  private final Staging staging;
  private final boolean ownsWorkspace;
  private int terms;
  private boolean finished;

  /** For a matrix in a session's memory. {@code layouts} has a byte for each staged term. */
  CudaMatrixLoader(Workspace workspace, CudaMatrix room, Address layouts) {
    this.workspace = workspace;
    this.room = room;
    this.layouts = layouts;
    ownsWorkspace = false;
    staging = new Staging(workspace, Math.max(1, room.terms()), null);
  }

  /** For a resident matrix, which is freed unless it is finished. */
  CudaMatrixLoader(Workspace workspace, int terms) {
    this.workspace = workspace;
    ownsWorkspace = true;
    room = CudaMatrix.resident(workspace, terms);
    workspace.onClose(this::freeUnfinished);
    layouts = workspace.allocate(arena -> arena.take(Staging.MAX_ROWS));
    staging = new Staging(workspace, Math.max(1, terms), null);
  }

  /** Forgets all terms, to fill the same room again. */
  CudaMatrixLoader restart() {
    values().clear();
    terms = 0;
    return this;
  }

  @Override
  public EncodedColumn<ScalarLayout> values() {
    return staging.scalars();
  }

  @Override
  public IntBuffer rows() {
    return staging.keys().asIntBuffer();
  }

  @Override
  public IntBuffer columns() {
    return staging.positions().asIntBuffer();
  }

  @Override
  public void submit() {
    int count = values().size();
    Objects.checkFromIndexSize(terms, count, room.terms());
    Stream stream = workspace.compute();
    Address values = room.values().plus((long) terms * ScalarLayout.BYTES);
    stream.upload(staging.keys(), (long) count * Integer.BYTES, room.rows().plusInts(terms));
    stream.upload(
        staging.positions(), (long) count * Integer.BYTES, room.columns().plusInts(terms));
    stream.upload(values().slots(), (long) count * ScalarLayout.BYTES, values);
    stream.upload(values().tags(), count, layouts);
    stream.launch(
        workspace.scalarKernel("decodeScalars"), count, count, values, layouts, true, Address.NULL);
    stream.await();
    values().clear();
    terms += count;
  }

  @Override
  public Matrix finish() {
    finished = true;
    return new CudaMatrix(
        room.curve(), terms, room.rows(), room.columns(), room.values(), room.free());
  }

  @Override
  public void close() {
    if (ownsWorkspace) {
      workspace.close();
    }
  }

  private void freeUnfinished() {
    if (!finished) {
      room.close();
    }
  }
}
