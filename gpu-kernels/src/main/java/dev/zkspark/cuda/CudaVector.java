package dev.zkspark.cuda;

import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Vector;
import java.util.Objects;

/** A vector in the card's memory. */
abstract sealed class CudaVector implements Vector permits CudaScalars, CudaPoints {
  final VectorTools tools;
  final Workspace workspace;
  final Address array;
  private final int size;

  CudaVector(VectorTools tools, Address array, int size) {
    this.tools = tools;
    this.array = array;
    this.size = size;
    workspace = tools.workspace();
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final void transform(Transform transform) {
    transform.requireFits(this);
    tools.scatterer().flush();
    queueTransform(transform);
    workspace.compute().await();
  }

  @Override
  public final void regroup(Vector from, Regrouping regrouping) {
    regrouping.requireFits(from, this);
    tools.scatterer().flush();
    int rows = regrouping.toRows();
    int width = kind().bytes() / Sizes.THREAD_MOVE;
    Stream stream = workspace.compute();
    stream.launch(
        workspace.scalarKernel("regroupRows"),
        Math.multiplyExact(rows, width),
        rows,
        width,
        ((CudaVector) from).array,
        regrouping.fromLength(),
        regrouping.parts(),
        regrouping.kept(),
        regrouping.toLength(),
        array);
    stream.await();
  }

  /** Queues the transform, which leaves its result in the array. */
  abstract void queueTransform(Transform transform);

  /** Makes the first {@code rows} elements ready for use. */
  final void settle(int rows) {
    Objects.checkFromIndexSize(0, rows, size);
    tools.scatterer().flush();
  }

  /** Waits for the queued work, and gives the bytes that it left at {@code source}. */
  final byte[] download(Address source, int length) {
    byte[] bytes = new byte[length];
    workspace.compute().download(source, bytes);
    return bytes;
  }
}
