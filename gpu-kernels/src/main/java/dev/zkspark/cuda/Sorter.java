package dev.zkspark.cuda;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Sorts digits by bucket, in two levels of a counting sort: see sort/tiles.cuh. */
final class Sorter {
  /** The kernels' kTileItems: what one block counts, places or scans. */
  private static final int TILE = 1 << 12;

  /** Two to the kernels' kLogBucketsInBin. */
  private static final int BUCKETS_IN_BIN = 1 << 10;

  private static final int ITEM_BYTES = 8;
  private static final int DIGIT_TILE_BYTES = 72;

  private final Workspace workspace;
  private final Address items;
  private final Address entries;
  private final Address binEnds;
  private final Address bucketEnds;
  private final Address tileSums;

  Sorter(Workspace workspace, Arena arena, int maxEntries, int maxBuckets) {
    this.workspace = workspace;
    items = arena.take((long) maxEntries * ITEM_BYTES);
    entries = arena.takeInts(maxEntries);
    binEnds = arena.takeInts(Sizes.ceilDiv(maxBuckets, BUCKETS_IN_BIN));
    bucketEnds = arena.takeInts(maxBuckets);
    tileSums = arena.takeInts(Sizes.ceilDiv(maxBuckets, TILE));
  }

  Address entries() {
    return entries;
  }

  /** For each bucket, where its entries end. */
  Address ends() {
    return bucketEnds;
  }

  void sort(Terms terms, int firstRow, int rows, BucketSets sets) {
    int windows = sets.windows().count();
    int bins = Sizes.ceilDiv(sets.buckets(), BUCKETS_IN_BIN);
    byte[] tile = digitTile(terms, firstRow, rows, sets);
    zero(binEnds, bins);
    overTiles("countDigits", rows, windows, tile, binEnds);
    prefixSum(binEnds, bins);
    overTiles("placeDigits", rows, windows, tile, binEnds);

    Address itemCount = binEnds.plusInts(bins - 1L);
    zero(bucketEnds, sets.buckets());
    overTiles("countItems", rows * windows, 1, items, itemCount, bucketEnds);
    prefixSum(bucketEnds, sets.buckets());
    overTiles("placeItems", rows * windows, 1, items, itemCount, bucketEnds, entries);
  }

  private byte[] digitTile(Terms terms, int firstRow, int rows, BucketSets sets) {
    return ByteBuffer.allocate(DIGIT_TILE_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(terms.digits().words().value())
        .putLong(terms.digits().stride()) // A 32-bit field, and the padding after it.
        .putLong(terms.keys().value())
        .putLong(terms.positions().value())
        .putLong(items.value())
        .putInt(firstRow)
        .putInt(firstRow + rows)
        .putInt(sets.firstKey())
        .putInt(sets.keys())
        .putInt(sets.windows().bits())
        .putInt(sets.windows().first())
        .putInt(sets.tableStride())
        .array();
  }

  private void zero(Address counters, int count) {
    workspace.compute().fill(counters, (long) count * Integer.BYTES, 0);
  }

  private void prefixSum(Address counters, int count) {
    overTiles("sumTiles", count, 1, counters, count, tileSums);
    overTiles("scanTiles", count, 1, counters, count, tileSums);
  }

  private void overTiles(String name, int size, int height, Object... arguments) {
    Kernel kernel = workspace.card().kernel(name);
    workspace
        .compute()
        .launchGrid(kernel, Sizes.ceilDiv(size, TILE) * kernel.blockThreads(), height, arguments);
  }
}
