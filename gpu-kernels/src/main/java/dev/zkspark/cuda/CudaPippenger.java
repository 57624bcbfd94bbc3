package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Pippenger's bucket method on the card, over buckets that it owns. */
final class CudaPippenger {
  /** With more buckets, the prefix sum's last step, which is quadratic, would start to count. */
  static final int MAX_BUCKETS = 1 << 25;

  /** The host doubles faster than one thread of the card, and wins while the keys are this few. */
  private static final int MOST_KEYS_COMBINED_ON_HOST = 4;

  private final Group group;
  private final int maxBuckets;
  private final Address buckets;
  private final Accumulator accumulator;
  private final Reducer reducer;

  /** The accumulator must have room for {@code maxBuckets}. */
  CudaPippenger(
      Workspace workspace, Arena arena, Group group, Accumulator accumulator, int maxBuckets) {
    this.group = group;
    this.maxBuckets = maxBuckets;
    this.accumulator = accumulator;
    buckets = arena.take(maxBuckets * Sizes.xyzz(group));
    reducer = new Reducer(workspace, arena, group, maxBuckets);
  }

  int maxBuckets() {
    return maxBuckets;
  }

  void clear(BucketSets sets) {
    accumulator.clear(sets, buckets);
  }

  void add(Terms terms, BucketSets sets) {
    accumulator.add(terms, sets, buckets);
  }

  /** The sum of each set, from all that was added since it was cleared. */
  List<Point> setSums(BucketSets sets) {
    return reducer.sums(sets, buckets, 1);
  }

  /** Each key's whole MSM. */
  List<Point> keySums(Terms terms, BucketSets all) {
    List<Point> sums = new ArrayList<>(all.keys());
    inPasses(
        terms,
        all,
        sets ->
            sums.addAll(
                sets.keys() <= MOST_KEYS_COMBINED_ON_HOST
                    ? combineOnHost(sets)
                    : reducer.sums(sets, buckets, sets.setsInKey())));
    return sums;
  }

  /** Each key's whole MSM, left on the card in XYZZ coordinates. */
  void keepKeySums(Terms terms, BucketSets all, Address sums) {
    inPasses(
        terms,
        all,
        sets -> reducer.keepKeySums(sets, buckets, sums.plus(sets.firstKey() * Sizes.xyzz(group))));
  }

  /** Fills the buckets for as many keys at a time as there is room for. */
  private void inPasses(Terms terms, BucketSets all, Consumer<BucketSets> reduce) {
    BucketSets one = all.withKeys(0, 1);
    int keysAtOnce = Math.min(maxBuckets / one.buckets(), reducer.maxSets() / one.sets());
    for (int first = 0; first < all.keys(); first += keysAtOnce) {
      BucketSets sets = all.withKeys(first, Math.min(keysAtOnce, all.keys() - first));
      clear(sets);
      add(terms, sets);
      reduce.accept(sets);
    }
  }

  private List<Point> combineOnHost(BucketSets sets) {
    List<Point> windowSums = setSums(sets);
    List<Point> sums = new ArrayList<>();
    for (int first = 0; first < windowSums.size(); first += sets.setsInKey()) {
      sums.add(
          Windows.combine(
              sets.windows().bits(), windowSums.subList(first, first + sets.setsInKey())));
    }
    return sums;
  }
}
