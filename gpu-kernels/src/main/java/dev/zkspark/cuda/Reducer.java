package dev.zkspark.cuda;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns sets of buckets into their weighted sums. Each thread sums a span of consecutive buckets,
 * and the spans are then joined in pairs: see msm/reduce.cuh.
 */
final class Reducer {
  /** Every set has at least two buckets. */
  private static final int LOG_SHORTEST_SPAN = 1;

  /** More waves of threads even out the last one, but leave more spans to join. */
  private static final int SPAN_WAVES = 4;

  /** A span takes the memory of two buckets, so this keeps spans a small part of the whole. */
  private static final int FEWEST_BUCKETS_FOR_A_SPAN = 8;

  /** Few buckets may have more spans than that: memory is no concern there, and latency is. */
  private static final int SPANS_ALWAYS_ALLOWED = 1 << 12;

  /** A block alone on its multiprocessor leaves the multipliers idle for part of the time. */
  private static final double LONE_BLOCK_TURNS = 1.3;

  private final Workspace workspace;
  private final Group group;
  private final int maxSpans;
  private final List<Address> spans;

  Reducer(Workspace workspace, Arena arena, Group group, int maxBuckets) {
    this.workspace = workspace;
    this.group = group;
    int busy = SPAN_WAVES * startSpans().residentThreads();
    int affordable = Math.max(maxBuckets / FEWEST_BUCKETS_FOR_A_SPAN, SPANS_ALWAYS_ALLOWED);
    maxSpans = Math.min(Math.min(busy, affordable), maxBuckets >> LOG_SHORTEST_SPAN);
    long bytes = maxSpans * Sizes.span(group);
    spans = List.of(arena.take(bytes), arena.take(bytes / 2));
  }

  /** The most sets that one pass may have. */
  int maxSets() {
    return maxSpans;
  }

  /** One sum for each {@code setsInSum} consecutive sets, which are combined as windows. */
  List<Point> sums(BucketSets sets, Address buckets, int setsInSum) {
    int current = joinIntoSets(sets, buckets);
    Address sums = spans.get(1 - current);
    combine("finishSums", spans.get(current), sets, setsInSum, sums);
    return download(sums, sets.sets() / setsInSum);
  }

  /** One sum for each key, which stays on the card in XYZZ coordinates. */
  void keepKeySums(BucketSets sets, Address buckets, Address sums) {
    combine("keepSums", spans.get(joinIntoSets(sets, buckets)), sets, sets.setsInKey(), sums);
  }

  /** Leaves one span for each set, and tells in which of the two arrays. */
  private int joinIntoSets(BucketSets sets, Address buckets) {
    Stream stream = workspace.compute();
    int logSpan = fastestLogSpan(sets);
    int count = sets.buckets() >> logSpan;
    stream.launch(startSpans(), count, count, buckets, logSpan, spans.get(0));

    int current = 0;
    while (count > sets.sets()) {
      count /= 2;
      stream.launchGrid(
          workspace.card().kernel(group, "joinSpans"),
          count,
          2,
          count,
          spans.get(current),
          spans.get(1 - current));
      current = 1 - current;
    }

    return current;
  }

  private int fastestLogSpan(BucketSets sets) {
    return IntStream.rangeClosed(LOG_SHORTEST_SPAN, sets.logSetSize())
        .filter(logSpan -> sets.buckets() >> logSpan <= maxSpans)
        .boxed()
        .min(Comparator.comparingDouble(logSpan -> time(sets, logSpan)))
        .orElseThrow();
  }

  /**
   * The time that a reduction takes, in additions: two for each bucket of a span, its doublings,
   * and two for each level of joins.
   */
  private double time(BucketSets sets, int logSpan) {
    int count = sets.buckets() >> logSpan;
    double time = turns(count) * ((2 << logSpan) + logSpan);
    for (; count > sets.sets(); count /= 2) {
      time += 2 * turns(count);
    }
    return time;
  }

  /** The blocks that the busiest multiprocessor runs. */
  private double turns(int threads) {
    int atOnce = workspace.card().multiprocessors() * startSpans().blockThreads();
    return Math.max(LONE_BLOCK_TURNS, Sizes.ceilDiv(threads, atOnce));
  }

  private void combine(String kernel, Address from, BucketSets sets, int setsInSum, Address sums) {
    int count = sets.sets() / setsInSum;
    workspace
        .compute()
        .launch(
            workspace.card().kernel(group, kernel),
            count,
            count,
            from,
            setsInSum,
            sets.windows().bits(),
            sums);
  }

  private List<Point> download(Address sums, int count) {
    int size = (int) Sizes.jacobian(group);
    ByteBuffer bytes = ByteBuffer.allocate(count * size);
    workspace.compute().download(sums, bytes.array());
    List<Point> points = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      points.add(Point.fromJacobianUnchecked(group, bytes, i * size));
    }
    return points;
  }

  private Kernel startSpans() {
    return workspace.card().kernel(group, "startSpans");
  }
}
