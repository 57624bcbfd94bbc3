package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import java.util.List;

/**
 * Adds terms to buckets: sorts their digits, adds them in equal segments, and merges the spills.
 */
final class Accumulator {
  /** Sorting more rows at once would take gigabytes, and save next to nothing. */
  static final int MAX_SORTED_ROWS = 1 << 24;

  private static final int SHORTEST_SEGMENT = 8;

  /**
   * A segment's spill costs about 1.4 additions, and the last wave's idle end about a twelfth of a
   * segment. Their sum is least when segments are this many times longer than waves are many.
   */
  private static final int SEGMENT_TO_WAVES = 17;

  private static final int SPILLS_IN_SEGMENT = 3;

  private record Spills(Address sums, Address buckets) {}

  private final Workspace workspace;
  private final Group group;
  private final int maxEntries;
  private final Sorter sorter;
  private final List<Spills> spills;

  /** Has room to sort {@code rows} rows of {@code windows} digits at once; more go in slices. */
  Accumulator(
      Workspace workspace, Arena arena, Group group, int rows, int windows, int maxBuckets) {
    this.workspace = workspace;
    this.group = group;
    maxEntries =
        Math.max(Math.min(rows, MAX_SORTED_ROWS) * windows, Windows.total(Windows.MIN_BITS));
    sorter = new Sorter(workspace, arena, maxEntries, maxBuckets);
    int threads = threadsFor(maxEntries);
    spills =
        List.of(spills(arena, threads), spills(arena, Sizes.ceilDiv(threads, SPILLS_IN_SEGMENT)));
  }

  void clear(BucketSets sets, Address buckets) {
    workspace.compute().fill(buckets, sets.buckets() * Sizes.xyzz(group), 0);
  }

  void add(Terms terms, BucketSets sets, Address buckets) {
    int windows = sets.windows().count();
    int slices = Sizes.ceilDiv(terms.rows(), Math.min(MAX_SORTED_ROWS, maxEntries / windows));
    for (int first = 0; slices > 0; slices--) {
      int rows = (terms.rows() - first) / slices;
      sorter.sort(terms, first, rows, sets);
      int threads = threadsFor(rows * windows);
      Spills spilled = spills.get(0);
      workspace
          .compute()
          .launch(
              accumulate(),
              threads,
              threads,
              terms.points(),
              sorter.entries(),
              sorter.ends(),
              sets.buckets(),
              buckets,
              spilled.sums(),
              spilled.buckets());
      mergeSpills(threads, buckets);
      first += rows;
    }
  }

  /** The first thread of a pass never spills, so a pass of one thread is the last. */
  private void mergeSpills(int count, Address buckets) {
    Kernel merge = workspace.card().kernel(group, "mergeSpills");
    for (int pass = 0, left = count; left > 1; pass++) {
      Spills from = spills.get(pass % 2);
      Spills to = spills.get(1 - pass % 2);
      int threads = Sizes.ceilDiv(left, SPILLS_IN_SEGMENT);
      workspace
          .compute()
          .launch(
              merge,
              threads,
              threads,
              from.sums(),
              from.buckets(),
              left,
              SPILLS_IN_SEGMENT,
              buckets,
              to.sums(),
              to.buckets());
      left = threads;
    }
  }

  /** Never falls as the entries grow, so the spills of the largest slice have room for any. */
  private int threadsFor(int entries) {
    int wave = accumulate().residentThreads();
    int waves = (int) Math.max(1, Math.sqrt((double) entries / wave / SEGMENT_TO_WAVES));
    return Math.min(waves * wave, Sizes.ceilDiv(entries, SHORTEST_SEGMENT));
  }

  private Kernel accumulate() {
    return workspace.card().kernel(group, "accumulate");
  }

  private Spills spills(Arena arena, int count) {
    return new Spills(arena.take(count * Sizes.xyzz(group)), arena.takeInts(count));
  }
}
