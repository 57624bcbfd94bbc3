package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Weights;

/** Computes the {@link Weights} of an array, one chunk of rows at a time. */
final class Weigher {
  /** Rows that share an inversion, which costs as much as the rest of some twenty rows. */
  private static final int ROWS_IN_THREAD = 32;

  /** Queues the use of one chunk's weights, which are plain integers. */
  interface Use {
    void accept(int firstRow, int rows, Address weights);
  }

  private final Workspace workspace;
  private final Factors factors;
  private final int capacity;
  private final Address values;

  Weigher(Workspace workspace, Arena arena, Factors factors, int capacity) {
    this.workspace = workspace;
    this.factors = factors;
    this.capacity = capacity;
    values = arena.take((long) capacity * ScalarLayout.BYTES);
  }

  void forEachChunk(int rows, Weights weights, Use use) {
    for (int first = 0; first < rows; first += capacity) {
      int count = Math.min(capacity, rows - first);
      int threads = Sizes.ceilDiv(count, ROWS_IN_THREAD);
      workspace
          .compute()
          .launch(
              workspace.transformKernel("weigh"),
              threads,
              threads,
              count,
              factors.of(weights, first),
              values);
      use.accept(first, count, values);
    }
  }
}
