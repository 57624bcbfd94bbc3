package dev.zkspark.cuda;

import dev.zkspark.curve.Group;
import java.util.List;

/** Halves the entries of every bucket again and again, by affine sums: see msm/pair_round.cuh. */
final class PairRounds {
  /** The kernels' Entry::kFirstSum. An entry's higher indices name sums. */
  static final int MAX_POINTS = 15 << 27;

  private static final int MAX_SUMS = 1 << 27;

  /** The kernels' PairRound::kEntriesInThread. */
  private static final int PLANNED_IN_THREAD = 16;

  /** Sums are stored, and entries planned, a warp at a time. */
  private static final int WARP = 32;

  /**
   * Each wave costs its threads an inversion, and the last one ends unevenly. It measures best to
   * give a thread this many times as many pairs as there are waves.
   */
  private static final int PAIRS_TO_WAVES = 60;

  private final Card card;
  private final Group group;
  private final Sorter sorter;
  private final Address sums;
  private final Address spareEntries;
  private final List<Address> counters;

  /** The sorter must have room for as many entries and buckets. */
  PairRounds(Card card, Arena arena, Group group, Sorter sorter, int maxEntries, int maxBuckets) {
    this.card = card;
    this.group = group;
    this.sorter = sorter;
    sums = arena.take((maxEntries + WARP) * Sizes.affine(group));
    spareEntries = arena.takeInts(maxEntries);
    counters = List.of(arena.takeInts(maxBuckets + 1L), arena.takeInts(maxBuckets + 1L));
  }

  /**
   * Pairs save products, but move five times the bytes. In BN254's G1 a product is so cheap that
   * XYZZ additions measure faster at every size.
   */
  static boolean areFaster(Group group) {
    return group != Group.BN254_G1;
  }

  /** Fewer entries do not repay a round's launches and inversions. G2 gains more on each pair. */
  static int fewestEntries(Group group) {
    return group.degree() == 1 ? 1 << 21 : 1 << 18;
  }

  /** The most entries in one slice. On BLS12-381, their sums take 12 GiB. */
  static int mostEntries(Group group) {
    return MAX_SUMS / group.degree();
  }

  /** The kernels' Operands: what the entries name. */
  Struct operands(Address points) {
    return new Struct().add(points).add(sums);
  }

  /** Takes what the sorter has just sorted, and returns fewer entries with the same sums. */
  SortedEntries shorten(Stream stream, Address points, SortedEntries sorted) {
    int fewest = Math.max(fewestEntries(group), sorted.buckets());
    SortedEntries before = sorted;
    for (int round = 0; sorted.mostEntries() >> round >= fewest; round++) {
      Address entries = round % 2 == 0 ? spareEntries : sorted.entries();
      SortedEntries after = halved(stream, before, entries, counters.get(round % 2));
      Struct pairRound = after.addTo(before.addTo(new Struct()));
      pairRound.add(sorter.size(sorted)).add(sorter.scratch());
      int planners = Sizes.ceilDiv(after.mostEntries(), PLANNED_IN_THREAD * WARP) * WARP;
      stream.launch(card.kernel(group.curve(), "planPairs"), planners, pairRound);
      addPairs(stream, pairRound, points, sorted.mostEntries() >> (round + 1));
      before = after;
    }
    return before;
  }

  /** Finds where each bucket will end. The entries are yet to be written. */
  private SortedEntries halved(
      Stream stream, SortedEntries before, Address entries, Address counts) {
    int buckets = before.buckets();
    stream.launch(
        card.kernel(group.curve(), "countHalves"), buckets + 1, before.addTo(new Struct()), counts);
    sorter.prefixSum(stream, counts, buckets + 1);
    int most = Math.min(before.mostEntries(), (before.mostEntries() + buckets) / 2);
    return new SortedEntries(entries, counts.plusInts(1), buckets, most);
  }

  private void addPairs(Stream stream, Struct pairRound, Address points, int expectedPairs) {
    Kernel kernel = card.kernel(group, "addPairs");
    int wave = kernel.residentThreads();
    long waves = Math.round(Math.sqrt((double) expectedPairs / wave / PAIRS_TO_WAVES));
    stream.launch(kernel, (int) Math.max(1, waves) * wave, pairRound, operands(points));
  }
}
