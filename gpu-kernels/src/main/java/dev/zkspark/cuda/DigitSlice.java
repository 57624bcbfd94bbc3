package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;
import java.util.ArrayList;
import java.util.List;

/**
 * The digits that are sorted at once: a range of rows, in some of a pass's windows.
 *
 * @param firstBucket where the buckets of {@code sets} start among those of the pass
 */
record DigitSlice(int firstRow, int rows, BucketSets sets, int firstBucket) {
  /**
   * Cuts a pass into about equal slices of at most {@code maxEntries} digits, and into {@code
   * fewest} or more if it can. Cuts between windows come first, because they leave every bucket all
   * its entries to pair. They need each window's buckets in one piece.
   */
  static List<DigitSlice> cut(int rows, BucketSets sets, int maxEntries, int fewest) {
    List<DigitSlice> slices = new ArrayList<>();
    if (rows == 0) {
      return slices;
    }
    Windows all = sets.windows();
    boolean windowsApart = sets.keys() == 1 && sets.tableStride() == 0;
    int needed = Sizes.ceilDiv(all.count(), Math.max(1, maxEntries / rows));
    int groups = windowsApart ? Math.min(all.count(), Math.max(needed, fewest)) : 1;
    for (int left = groups, window = 0; left > 0; left--) {
      int count = Sizes.ceilDiv(all.count() - window, left);
      BucketSets part = sets.withWindows(new Windows(all.bits(), all.first() + window, count));
      int ranges = Math.max(Sizes.ceilDiv(rows, maxEntries / count), fewest / groups);
      for (int row = 0; row < rows; ranges--) {
        int length = Sizes.ceilDiv(rows - row, ranges);
        slices.add(new DigitSlice(row, length, part, window << sets.logSetSize()));
        row += length;
      }
      window += count;
    }
    return slices;
  }

  /** The number of digits, including those that are zero. */
  int digits() {
    return rows * sets.windows().count();
  }
}
