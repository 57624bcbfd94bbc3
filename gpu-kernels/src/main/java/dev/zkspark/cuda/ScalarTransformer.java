package dev.zkspark.cuda;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.field.Fr;
import java.util.Arrays;
import java.util.List;

/** Transforms scalars in passes over shared-memory tiles: see fft/scalar_pass.cuh. */
final class ScalarTransformer {
  /** The kernels' kLogTileSize, and so the most bits of a pass. */
  private static final int LOG_TILE = 10;

  /** A second pass's twiddles take one product rather than two if a table this large holds them. */
  private static final int LOG_LARGEST_TABLE = 18;

  /** Two levels of 15 bits serve the largest array. */
  private static final int LOG_LAST_TABLE = 16;

  private final Workspace workspace;
  private final PowerTable tileRoots;
  private final List<PowerTable> twiddles;
  private final Factors before;
  private final Factors after;

  /** The tables suit transforms of up to 2^usualLogSize. Longer ones take more products. */
  ScalarTransformer(Workspace workspace, Arena arena, Factors before, int usualLogSize) {
    this.workspace = workspace;
    this.before = before;
    after = new Factors(workspace, arena);
    tileRoots = new PowerTable(workspace, arena, LOG_TILE);
    int logTable = Math.max(LOG_TILE, usualLogSize);
    twiddles =
        List.of(
            new PowerTable(workspace, arena, Math.min(logTable, LOG_LARGEST_TABLE)),
            new PowerTable(workspace, arena, Math.min(logTable, LOG_LAST_TABLE)));
  }

  /** The bits of each pass: as even as can be, the narrower first. */
  private static int[] passBits(int logSize) {
    int[] bits = new int[Math.max(1, Sizes.ceilDiv(logSize, LOG_TILE))];
    Arrays.setAll(bits, pass -> (logSize + pass) / bits.length);
    return bits;
  }

  /**
   * A tile is read whole before it is written, and the last pass writes the places that it reads,
   * unless it reverses them. So only three passes to bit-reversed order end in the spare array.
   */
  void transform(Transform transform, Address array, Address spare) {
    int[] bits = passBits(transform.logSize());
    int logRoots = bits[bits.length - 1];
    PowerTable.View roots = tileRoots.powers(rootOfOrder(transform, logRoots), logRoots);
    Kernel kernel = workspace.transformKernel("transformScalars");
    int threads = Sizes.ceilDiv(transform.rows(), 1 << LOG_TILE) * kernel.blockThreads();
    boolean reversesOutput = transform.outputOrder() == Order.BIT_REVERSED;

    Scaling none = Scaling.none(transform.root().field());
    Address from = array;
    for (int pass = 0, done = 0; pass < bits.length; done += bits[pass], pass++) {
      boolean first = pass == 0;
      boolean last = pass == bits.length - 1;
      boolean inPlace = last && (first || !reversesOutput);
      Address to = !from.equals(array) || inPlace ? array : spare;
      Struct struct = new Struct().add(from).add(to);
      twiddles(transform, pass, done + bits[pass]).writeTo(struct);
      roots.writeTo(struct);
      before.write(first ? transform.before() : none, transform.logSize(), struct);
      after.write(last ? transform.after() : none, transform.logSize(), struct);
      struct.add(transform.rows(), transform.logSize(), done, bits[pass]);
      struct.add(first && transform.inputOrder() == Order.BIT_REVERSED).add(last && reversesOutput);
      workspace.compute().launch(kernel, threads, struct);
      from = to;
    }
    if (!from.equals(array)) {
      workspace.compute().copy(from, (long) transform.rows() * ScalarLayout.BYTES, array);
    }
  }

  private PowerTable.View twiddles(Transform transform, int pass, int logOrder) {
    return pass == 0
        ? PowerTable.View.ONE
        : twiddles.get(pass - 1).powers(rootOfOrder(transform, logOrder), logOrder);
  }

  private static Fr rootOfOrder(Transform transform, int logOrder) {
    return transform.root().pow(1L << (transform.logSize() - logOrder));
  }
}
