package dev.zkspark.cuda;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import org.jspecify.annotations.Nullable;

/**
 * The buckets of one pass: a set for each window of each key, key by key.
 *
 * @param tableStride if not 0, each window has its own multiples of the points, this far apart, and
 *     so all of a key's windows share one set
 */
record BucketSets(Windows windows, int firstKey, int keys, int tableStride) {
  /** For one MSM over plain points. */
  static BucketSets of(Windows windows) {
    return new BucketSets(windows, 0, 1, 0);
  }

  /**
   * The fastest windows for {@code rows} rows in all. The bases' tables fix the width, so keys with
   * few rows may be faster without them.
   */
  static BucketSets cheapest(
      Group group, @Nullable CudaBases bases, int rows, int keys, long room) {
    int rowsInKey = Sizes.ceilDiv(rows, keys);
    int bits = WindowCost.bestBits(Device.GPU, group, rowsInKey, room);
    if (bases != null && bases.tableBits().isPresent()) {
      int tableBits = bases.tableBits().getAsInt();
      if (WindowCost.bytesPerWindow(group, tableBits) <= room
          && WindowCost.costWithTables(rowsInKey, tableBits) < WindowCost.cost(rowsInKey, bits)) {
        return new BucketSets(Windows.all(tableBits), 0, keys, bases.size());
      }
    }
    return new BucketSets(Windows.all(bits), 0, keys, 0);
  }

  int setsInKey() {
    return tableStride == 0 ? windows.count() : 1;
  }

  int sets() {
    return keys * setsInKey();
  }

  int logSetSize() {
    return windows.bits() - 1;
  }

  int buckets() {
    return Math.toIntExact((long) sets() << logSetSize());
  }

  BucketSets withWindows(Windows others) {
    return new BucketSets(others, firstKey, keys, tableStride);
  }

  BucketSets withKeys(int first, int count) {
    return new BucketSets(windows, first, count, tableStride);
  }
}
