package dev.zkspark.cuda;

import dev.zkspark.curve.Group;

/** Multiplies runs of scalars with the same bases, and leaves their sums on the card. */
final class RunMultiplier {
  /** Sorting more at once would only take memory. */
  private static final int MAX_SORTED_ROWS = 1 << 20;

  /** Rows with more digits than this are sorted in smaller slices. */
  private static final int USUAL_WINDOWS = 24;

  /** A set for each window of several keys, however narrow the windows. */
  private static final int FEWEST_BUCKETS = 1 << 12;

  private final Workspace workspace;
  private final Digits digits;
  private final Address keys;
  private final Address positions;
  private final Pippenger pippenger;

  RunMultiplier(Workspace workspace, Arena arena, Group group, int rows) {
    this.workspace = workspace;
    digits = Digits.allocate(arena, rows);
    keys = arena.takeInts(rows);
    positions = arena.takeInts(rows);
    // The cheapest windows have about half a bucket for each row.
    int buckets = Math.max(FEWEST_BUCKETS, rows / 2);
    Accumulator accumulator =
        new Accumulator(
            workspace, arena, group, Math.min(rows / 2, MAX_SORTED_ROWS), USUAL_WINDOWS, buckets);
    pippenger = new Pippenger(workspace, arena, group, accumulator, buckets);
  }

  /** The scalars are plain integers, and the sums come in XYZZ coordinates. */
  void multiply(Address scalars, int runs, CudaBases bases, Address sums) {
    digits.centre(workspace, runs * bases.size(), scalars);
    bases
        .lookupTable()
        .ifPresentOrElse(
            table -> table.sums(workspace, digits, runs, bases.sums(), sums),
            () -> sumInBuckets(runs, bases, sums));
  }

  private void sumInBuckets(int runs, CudaBases bases, Address sums) {
    int rows = runs * bases.size();
    Kernel label = workspace.card().kernel("labelRows");
    workspace.compute().launch(label, rows, rows, bases.size(), bases.sums(), keys, positions);
    long room = pippenger.maxBuckets() * Sizes.xyzz(bases.group());
    pippenger.keepKeySums(
        new Terms(rows, bases.points(), digits, keys, positions),
        BucketSets.cheapest(bases.group(), bases, rows, runs * bases.sums(), room),
        sums);
  }
}
