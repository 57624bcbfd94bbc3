package dev.zkspark.cuda;

/** Sorts digits by bucket, in two levels of a counting sort: see sort/tiles.cuh. */
final class Sorter {
  /** The kernels' kTileItems: what one block counts, places or scans. */
  private static final int TILE = 1 << 12;

  /** Two to the kernels' kLogBucketsInBin. */
  private static final int BUCKETS_IN_BIN = 1 << 10;

  private static final int ITEM_BYTES = 8;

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
    Struct tile = digitTile(terms, firstRow, rows, sets);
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

  private Struct digitTile(Terms terms, int firstRow, int rows, BucketSets sets) {
    return new Struct()
        .add(terms.digits().words())
        .add(terms.digits().stride())
        .add(terms.keys())
        .add(terms.positions())
        .add(items)
        .add(firstRow, firstRow + rows, sets.firstKey(), sets.keys())
        .add(sets.windows().bits(), sets.windows().first(), sets.tableStride());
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
