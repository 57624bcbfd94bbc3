package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;

/** A counting sort of digits by bucket. */
final class Sorter {
  /** Counters that one block scans. */
  private static final int TILE = 1 << 12;

  private final Workspace workspace;
  private final Address entries;
  private final Address counters;
  private final Address tileSums;

  Sorter(Workspace workspace, Arena arena, int maxEntries, int maxBuckets) {
    this.workspace = workspace;
    entries = arena.takeInts(maxEntries);
    counters = arena.takeInts(maxBuckets);
    tileSums = arena.takeInts(Sizes.ceilDiv(maxBuckets, TILE));
  }

  Address entries() {
    return entries;
  }

  /** For each bucket, where its entries end. */
  Address ends() {
    return counters;
  }

  void sort(Terms terms, int firstRow, int rows, BucketSets sets) {
    Stream stream = workspace.compute();
    Card card = workspace.card();
    int buckets = sets.buckets();
    int tileThreads = Sizes.ceilDiv(buckets, TILE) * Kernel.BLOCK_THREADS;

    stream.fill(counters, (long) buckets * Integer.BYTES, 0);
    placeDigits(terms, firstRow, rows, sets, Address.NULL);
    stream.launch(card.kernel("sumTiles"), tileThreads, counters, buckets, TILE, tileSums);
    stream.launch(card.kernel("scanTiles"), tileThreads, counters, buckets, TILE, tileSums);
    placeDigits(terms, firstRow, rows, sets, entries);
  }

  private void placeDigits(Terms terms, int firstRow, int rows, BucketSets sets, Address target) {
    Digits digits = terms.digits().from(firstRow);
    Windows windows = sets.windows();
    workspace
        .compute()
        .launchGrid(
            workspace.card().kernel("placeDigits"), rows, sets.setsInKey(),
            rows, digits.words(), digits.stride(), terms.keys().plusInts(firstRow),
            terms.positions().plusInts(firstRow), firstRow, sets.firstKey(), sets.keys(),
            windows.bits(), windows.first(), windows.count(), sets.tableStride(), counters, target);
  }
}
