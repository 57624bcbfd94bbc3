package dev.zkspark.cuda;

import dev.zkspark.curve.Curve;

/** Sorts digits by bucket, in two levels of a counting sort: see sort/tiles.cuh. */
final class Sorter {
  /** The kernels' kTileItems: what one block counts, places or scans. */
  private static final int TILE = 1 << 12;

  /** The kernels' 2^kLogBucketsInBin. */
  private static final int BUCKETS_IN_BIN = 1 << 10;

  private static final int ITEM_BYTES = 8;

  private final Card card;
  private final Curve curve;
  private final Address items;
  private final Address entries;
  private final Address binEnds;
  private final Address bucketEnds;
  private final Address tileSums;

  Sorter(Card card, Curve curve, Arena arena, int maxEntries, int maxBuckets) {
    this.card = card;
    this.curve = curve;
    items = arena.take((long) maxEntries * ITEM_BYTES);
    entries = arena.takeInts(maxEntries);
    binEnds = arena.takeInts(Sizes.ceilDiv(maxBuckets, BUCKETS_IN_BIN));
    bucketEnds = arena.takeInts(maxBuckets);
    tileSums = arena.takeInts(Sizes.ceilDiv(maxBuckets + 1L, TILE));
  }

  SortedEntries sort(Stream stream, Terms terms, DigitSlice slice) {
    int windows = slice.sets().windows().count();
    int buckets = slice.sets().buckets();
    int bins = Sizes.ceilDiv(buckets, BUCKETS_IN_BIN);
    Struct tile = digitTile(terms, slice);
    stream.fill(binEnds, (long) bins * Integer.BYTES, 0);
    overTiles(stream, "countDigits", slice.rows(), windows, tile, binEnds);
    prefixSum(stream, binEnds, bins);
    overTiles(stream, "placeDigits", slice.rows(), windows, tile, binEnds);

    SortedEntries sorted = new SortedEntries(entries, bucketEnds, buckets, slice.digits());
    stream.fill(bucketEnds, (long) buckets * Integer.BYTES, 0);
    overTiles(stream, "countItems", slice.digits(), 1, items, size(sorted), bucketEnds);
    prefixSum(stream, bucketEnds, buckets);
    overTiles(stream, "placeItems", slice.digits(), 1, items, size(sorted), bucketEnds, entries);
    return sorted;
  }

  /** Where the card keeps the number of entries that {@link #sort} gave. */
  Address size(SortedEntries sorted) {
    return binEnds.plusInts(Sizes.ceilDiv(sorted.buckets(), BUCKETS_IN_BIN) - 1L);
  }

  /** Eight bytes for each entry, which are free between sorts. */
  Address scratch() {
    return items;
  }

  /**
   * Replaces each counter by the sum of those before it. There may be one more counter than
   * buckets.
   */
  void prefixSum(Stream stream, Address counters, int count) {
    overTiles(stream, "sumTiles", count, 1, counters, count, tileSums);
    overTiles(stream, "scanTiles", count, 1, counters, count, tileSums);
  }

  private Struct digitTile(Terms terms, DigitSlice slice) {
    BucketSets sets = slice.sets();
    return new Struct()
        .add(terms.digits().words())
        .add(terms.digits().stride())
        .add(terms.keys())
        .add(terms.positions())
        .add(items)
        .add(slice.firstRow(), slice.firstRow() + slice.rows(), sets.firstKey(), sets.keys())
        .add(sets.windows().bits(), sets.windows().first(), sets.tableStride());
  }

  private void overTiles(Stream stream, String name, int size, int height, Object... arguments) {
    Kernel kernel = card.kernel(curve, name);
    stream.launchGrid(kernel, Sizes.ceilDiv(size, TILE) * kernel.blockThreads(), height, arguments);
  }
}
