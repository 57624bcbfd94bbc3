package dev.zkspark.cuda;

import dev.zkspark.curve.Group;
import java.util.List;

/**
 * Adds terms to buckets, slice by slice: sorts their digits, sums them in pairs while that pays,
 * and adds the rest in equal segments.
 */
final class Accumulator {
  private final Workspace workspace;
  private final Group group;
  private final List<Lane> lanes;

  /** Has room for {@code rows} rows of {@code windows} digits; more go in further slices. */
  Accumulator(
      Workspace workspace, Arena arena, Group group, int rows, int windows, int maxBuckets) {
    this.workspace = workspace;
    this.group = group;
    lanes = Lane.layOut(workspace, arena, group, rows, windows, maxBuckets);
  }

  void clear(BucketSets sets, Address buckets) {
    workspace.compute().fill(buckets, sets.buckets() * Sizes.xyzz(group), 0);
  }

  /**
   * Queues the additions, on one or two streams. Later work on {@code compute} waits for them all.
   */
  void add(Terms terms, BucketSets sets, Address buckets) {
    long digits = (long) terms.rows() * sets.windows().count();
    int used = digits < Lane.FEWEST_SPLIT_DIGITS ? 1 : lanes.size();
    List<Stream> streams =
        List.of(workspace.compute(), used == 1 ? workspace.compute() : workspace.side());
    streams.get(1).follow(streams.get(0));
    List<DigitSlice> slices = DigitSlice.cut(terms.rows(), sets, lanes.get(0).maxEntries(), used);
    for (int turn = 0; turn < slices.size(); turn++) {
      DigitSlice slice = slices.get(turn);
      Lane lane = lanes.get(turn % used);
      Stream stream = streams.get(turn % 2);
      SortedEntries sorted = lane.prepare(stream, terms, slice);
      if (slice.firstRow() > 0) {
        // The slice before has the same buckets.
        stream.follow(streams.get(1 - turn % 2));
      }
      lane.finish(stream, terms, sorted, buckets.plus(slice.firstBucket() * Sizes.xyzz(group)));
    }
    streams.get(0).follow(streams.get(1));
  }
}
