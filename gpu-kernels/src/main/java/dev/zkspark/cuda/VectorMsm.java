package dev.zkspark.cuda;

import dev.zkspark.curve.Group;

/** The MSMs of runs of a vector's scalars with the same bases. Their sums stay on the card. */
final class VectorMsm {
  /** Sorting more at once would only take memory. */
  private static final int MAX_SORTED_ROWS = 1 << 20;

  /** Rows with more digits than this are sorted in smaller slices. */
  private static final int USUAL_WINDOWS = 24;

  /** Enough buckets for every window of several keys, however narrow the windows. */
  private static final int FEWEST_BUCKETS = 1 << 12;

  private final Workspace workspace;
  private final Address sums;
  private final Digits digits;
  private final Address keys;
  private final Address positions;
  private final CudaPippenger pippenger;

  VectorMsm(Workspace workspace, Arena arena, Group group, int rows, int maxSums) {
    this.workspace = workspace;
    sums = arena.take(maxSums * Sizes.xyzz(group));
    digits = Digits.allocate(arena, rows);
    keys = arena.takeInts(rows);
    positions = arena.takeInts(rows);
    // The cheapest windows have about half a bucket for each row.
    int buckets = Math.max(FEWEST_BUCKETS, rows / 2);
    Accumulator accumulator =
        new Accumulator(
            workspace,
            arena,
            group,
            Math.min(Sizes.ceilDiv(rows, 2), MAX_SORTED_ROWS),
            USUAL_WINDOWS,
            buckets);
    pippenger = new CudaPippenger(workspace, arena, group, accumulator, buckets);
  }

  /** Takes plain integers, and tells where the sums will be, in XYZZ coordinates. */
  Address queue(Address scalars, int runs, CudaBases bases) {
    digits.centre(workspace, runs * bases.size(), scalars);
    bases
        .lookupTable()
        .ifPresentOrElse(
            table -> table.sums(workspace, digits, runs, bases.sums(), sums),
            () -> sumInBuckets(runs, bases));
    return sums;
  }

  private void sumInBuckets(int runs, CudaBases bases) {
    int rows = runs * bases.size();
    Kernel label = workspace.scalarKernel("labelRows");
    workspace.compute().launch(label, rows, rows, bases.size(), bases.sums(), keys, positions);
    long room = pippenger.maxBuckets() * Sizes.xyzz(bases.group());
    pippenger.keepKeySums(
        new Terms(rows, bases.points(), digits, keys, positions),
        BucketSets.cheapest(bases.group(), bases, rows, runs * bases.sums(), room),
        sums);
  }
}
