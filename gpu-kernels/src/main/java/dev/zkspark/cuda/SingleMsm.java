package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;

/** One MSM of a vector's scalars with resident bases. Its sum goes to the host. */
final class SingleMsm {
  /** The one set of buckets of the widest precomputed tables. */
  private static final int MOST_TABLE_BUCKETS = 1 << (Windows.MAX_BITS - 1);

  private final Workspace workspace;
  private final int chunkRows;
  private final Digits digits;
  private final CudaPippenger pippenger;

  /** Adds {@code chunkRows} rows at a time, to buckets of at most {@code bucketRoom} bytes. */
  SingleMsm(
      Workspace workspace, Arena arena, Group group, int rows, int chunkRows, long bucketRoom) {
    this.workspace = workspace;
    this.chunkRows = chunkRows;
    BucketSets plain = BucketSets.cheapest(group, null, rows, 1, bucketRoom);
    long forTables = Math.min(Math.min(rows, MOST_TABLE_BUCKETS), bucketRoom / Sizes.xyzz(group));
    int buckets = (int) Math.max(plain.buckets(), forTables);
    digits = Digits.allocate(arena, chunkRows);
    Accumulator accumulator =
        new Accumulator(workspace, arena, group, chunkRows, plain.windows().count(), buckets);
    pippenger = new CudaPippenger(workspace, arena, group, accumulator, buckets);
  }

  /** Takes plain integers. */
  Point sum(Address scalars, CudaBases bases) {
    Group group = bases.group();
    if (bases.size() == 0) {
      return Point.infinity(group);
    }
    BucketSets sets =
        BucketSets.cheapest(
            group, bases, bases.size(), 1, pippenger.maxBuckets() * Sizes.xyzz(group));
    pippenger.clear(sets);
    for (long first = 0; first < bases.size(); first += chunkRows) {
      int rows = (int) Math.min(chunkRows, bases.size() - first);
      digits.centre(workspace, rows, scalars.plus(first * ScalarLayout.BYTES));
      pippenger.add(
          Terms.paired(rows, bases.points().plus(first * Sizes.affine(group)), digits), sets);
    }
    return Windows.combine(sets.windows().bits(), pippenger.setSums(sets));
  }
}
