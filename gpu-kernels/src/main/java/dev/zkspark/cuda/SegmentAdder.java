package dev.zkspark.cuda;

import dev.zkspark.curve.Group;
import java.util.List;

/** Adds sorted entries to buckets in equal segments, and merges the spills: msm/accumulate.cuh. */
final class SegmentAdder {
  private static final int SHORTEST_SEGMENT = 8;

  /**
   * A segment's spill costs about 1.4 additions, and the last wave's idle end about a twelfth of a
   * segment. Their sum is least when segments are this many times longer than waves are many.
   */
  private static final int SEGMENT_TO_WAVES = 17;

  private static final int SPILLS_IN_SEGMENT = 3;

  private record Spills(Address sums, Address buckets) {}

  private final Card card;
  private final Group group;
  private final List<Spills> spills;

  SegmentAdder(Card card, Arena arena, Group group, int maxEntries) {
    this.card = card;
    this.group = group;
    int threads = threadsFor(maxEntries);
    spills =
        List.of(spills(arena, threads), spills(arena, Sizes.ceilDiv(threads, SPILLS_IN_SEGMENT)));
  }

  void add(Stream stream, Struct operands, SortedEntries sorted, Address buckets) {
    int threads = threadsFor(sorted.mostEntries());
    Spills spilled = spills.get(0);
    stream.launch(
        accumulate(),
        threads,
        threads,
        operands,
        sorted.addTo(new Struct()),
        buckets,
        spilled.sums(),
        spilled.buckets());
    mergeSpills(stream, threads, buckets);
  }

  /** The first thread of a pass never spills, so a pass of one thread is the last. */
  private void mergeSpills(Stream stream, int count, Address buckets) {
    Kernel merge = card.kernel(group, "mergeSpills");
    for (int pass = 0, left = count; left > 1; pass++) {
      Spills from = spills.get(pass % 2);
      Spills to = spills.get(1 - pass % 2);
      int threads = Sizes.ceilDiv(left, SPILLS_IN_SEGMENT);
      stream.launch(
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

  /**
   * The count never falls as the entries grow, so the largest slice's room for spills serves any.
   */
  private int threadsFor(int entries) {
    int wave = accumulate().residentThreads();
    int waves = (int) Math.max(1, Math.sqrt((double) entries / wave / SEGMENT_TO_WAVES));
    return Math.min(waves * wave, Sizes.ceilDiv(entries, SHORTEST_SEGMENT));
  }

  private Kernel accumulate() {
    return card.kernel(group, "accumulate");
  }

  private Spills spills(Arena arena, int count) {
    return new Spills(arena.take(count * Sizes.xyzz(group)), arena.takeInts(count));
  }
}
