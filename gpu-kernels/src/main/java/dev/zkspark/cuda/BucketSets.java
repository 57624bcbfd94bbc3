package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;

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

  BucketSets withKeys(int first, int count) {
    return new BucketSets(windows, first, count, tableStride);
  }
}
