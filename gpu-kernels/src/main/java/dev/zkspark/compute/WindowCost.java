package dev.zkspark.compute;

import dev.zkspark.curve.Group;

/** The cost model that picks a window's width. Costs count additions of a point to a bucket. */
public final class WindowCost {
  /** Reducing a bucket takes two full additions, where adding a row takes one mixed addition. */
  private static final double REDUCTION_PER_BUCKET = 3.2;

  /** With wider windows, a CPU's buckets outgrow its caches and the default heap. */
  private static final int MAX_CPU_BITS = 13;

  /** In wider windows a GPU's sort scatters its writes, and each row costs that much more. */
  private static final int WIDEST_CHEAP_BITS = 20;

  private static final double WIDE_ROW_COST = 1.045;

  private static final int BUCKET_COORDINATES = 4;

  private WindowCost() {}

  /**
   * The fastest width for {@code rows} rows that share one bucket reduction.
   *
   * @param bucketBytes the room for the buckets of all windows
   */
  public static int bestBits(Device device, Group group, long rows, long bucketBytes) {
    int widest = device == Device.CPU ? MAX_CPU_BITS : Windows.MAX_BITS;
    int best = Windows.MIN_BITS;
    for (int bits = best + 1; bits <= widest; bits++) {
      boolean fits = Windows.total(bits) * bytesPerWindow(group, bits) <= bucketBytes;
      if (fits && cost((double) rows, bits) < cost((double) rows, best)) {
        best = bits;
      }
    }
    return best;
  }

  /** The cost of one MSM in which each window has its own buckets. */
  public static double cost(double rows, int bits) {
    double rowCost = bits > WIDEST_CHEAP_BITS ? WIDE_ROW_COST : 1;
    return Windows.total(bits) * (rows * rowCost + reductionCost(bits));
  }

  /** The cost of one MSM over precomputed multiples, whose windows share one set of buckets. */
  public static double costWithTables(double rows, int bits) {
    return Windows.total(bits) * rows + reductionCost(bits);
  }

  /** The size of one window's buckets. */
  public static long bytesPerWindow(Group group, int bits) {
    return ((long) BUCKET_COORDINATES * group.coordinateBytes()) << (bits - 1);
  }

  private static double reductionCost(int bits) {
    return REDUCTION_PER_BUCKET * (1 << (bits - 1));
  }
}
