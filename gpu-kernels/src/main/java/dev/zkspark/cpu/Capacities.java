package dev.zkspark.cpu;

import dev.zkspark.curve.Group;

/** How much of the heap each thing may take, so that sixteen sessions fit in 1 GiB. */
final class Capacities {
  /** This many rows take 4 MB, and make the fixed cost of a subgroup check small. */
  private static final int MAX_STAGED_G1_ROWS = 1 << 14;

  private static final int MIN_STAGED_ROWS = 1 << 8;

  /** The limbs of more G2 points than this would not fit in one array. */
  private static final int MAX_ROWS = 1 << 26;

  private static final int BATCHES_PER_HEAP = 64;
  private static final int BASES_PER_HEAP = 4;

  private Capacities() {}

  /** The capacity of a staging column. */
  static int stagedRows(Group group, long expectedRows) {
    long wanted = Math.max(MIN_STAGED_ROWS, expectedRows);
    return (int) Math.min(wanted, MAX_STAGED_G1_ROWS / group.degree());
  }

  /** The most decoded rows that one batch may hold. */
  static int batchRows(int bytesPerRow) {
    return fitting(BATCHES_PER_HEAP, bytesPerRow);
  }

  /** What all sets of bases may take together. */
  static long basesBytes() {
    return Runtime.getRuntime().maxMemory() / BASES_PER_HEAP;
  }

  /** The most points that one set of bases may hold. */
  static int bases(int bytesPerPoint) {
    return fitting(BASES_PER_HEAP, bytesPerPoint);
  }

  private static int fitting(int sharesPerHeap, int bytesPerRow) {
    return (int) Math.min(MAX_ROWS, Runtime.getRuntime().maxMemory() / sharesPerHeap / bytesPerRow);
  }
}
