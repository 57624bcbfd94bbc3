package dev.zkspark.cpu;

import dev.zkspark.curve.Affine;
import dev.zkspark.field.Field;
import java.util.Arrays;

/**
 * Sums of points, kept affine. Additions wait until many can share one inversion (Montgomery's
 * trick), and then cost six multiplications each, against eleven in Jacobian coordinates.
 *
 * <p>A point that finds its bucket occupied takes the occupant out, and the two wait as a pair.
 * Their sum later arrives like any other point. So no addition waits for another, and a million
 * points for one bucket cost no more than a million for different ones.
 */
final class Buckets {
  /** Enough pairs to make the cost of the inversion small, and few enough to stay in the cache. */
  private static final int PAIRS_PER_INVERSION = 1024;

  private final Field field;
  private final Pair[] pairs = new Pair[PAIRS_PER_INVERSION];
  private final Affine occupant;
  private final long[] scratch;

  /** The product of the denominators of the waiting pairs. */
  private final long[] product;

  private int waiting;
  private AffineArray sums;
  private boolean[] occupied = new boolean[0];

  @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of prefetch.
  private long prefetched;

  /** Two points that wait for the inverse of their slope's denominator. */
  private static final class Pair {
    final Affine point;
    final long[] otherX;
    final long[] denominator;

    /** The slope's numerator, times the denominators of all earlier pairs. */
    final long[] slope;

    int bucket;

    Pair(Field field) {
      point = new Affine(field);
      otherX = field.zero();
      denominator = field.zero();
      slope = field.zero();
    }
  }

  /** No buckets yet: see {@link #reset}. */
  Buckets(Field field) {
    this.field = field;
    Arrays.setAll(pairs, i -> new Pair(field));
    occupant = new Affine(field);
    scratch = field.zero();
    product = field.zero();
    sums = new AffineArray(field, 0);
  }

  /** Starts again with {@code count} empty buckets, in the same memory if they fit. */
  void reset(int count) {
    if (count > occupied.length) {
      sums = new AffineArray(field, count);
      occupied = new boolean[count];
    }
    Arrays.fill(occupied, 0, count, false);
    field.setOne(product);
    waiting = 0;
  }

  /**
   * Reads the first {@code count} of these buckets together, so that their cache misses overlap.
   */
  void prefetch(int[] buckets, int count) {
    for (int i = 0; i < count; i++) {
      prefetched += sums.sample(buckets[i]);
    }
  }

  /** Adds a point of the curve other than infinity. */
  void add(int bucket, Affine point) {
    place(bucket, point);
    while (waiting == pairs.length) {
      addWaitingPairs();
    }
  }

  /** Sets out to a bucket's sum so far. */
  void get(int bucket, Affine out) {
    while (waiting > 0) {
      addWaitingPairs();
    }
    if (occupied[bucket]) {
      sums.get(bucket, out);
    } else {
      out.setInfinity();
    }
  }

  private void place(int bucket, Affine point) {
    if (occupied[bucket]) {
      sums.get(bucket, occupant);
      pairWithOccupant(bucket, point);
    } else {
      sums.set(bucket, point);
    }
    occupied[bucket] = !occupied[bucket];
  }

  private void pairWithOccupant(int bucket, Affine point) {
    Pair pair = pairs[waiting];
    field.subtract(pair.denominator, occupant.x, point.x);
    field.subtract(pair.slope, occupant.y, point.y);
    if (Field.isZero(pair.denominator)) {
      if (!Field.isZero(pair.slope)) {
        return; // Opposite points cancel.
      }
      // The tangent, 3 x^2 / 2 y. All our curves have odd order, so y is never 0.
      field.square(scratch, point.x);
      field.add(pair.slope, scratch, scratch);
      field.add(pair.slope, pair.slope, scratch);
      field.add(pair.denominator, point.y, point.y);
    }
    field.multiply(pair.slope, pair.slope, product);
    field.multiply(product, product, pair.denominator);
    Field.copy(pair.otherX, occupant.x);
    pair.point.set(point);
    pair.bucket = bucket;
    waiting++;
  }

  private void addWaitingPairs() {
    int count = waiting;
    field.invert(product, product);
    for (int i = count - 1; i >= 0; i--) {
      Pair pair = pairs[i];
      field.multiply(pair.slope, pair.slope, product);
      field.multiply(product, product, pair.denominator);
      followSlope(pair);
    }
    // The product is 1 again. Placing sum i can overwrite no pair beyond i.
    waiting = 0;
    for (int i = 0; i < count; i++) {
      place(pairs[i].bucket, pairs[i].point);
    }
  }

  /** Replaces the pair's point by the sum: x3 = slope^2 - x1 - x2, y3 = slope (x1 - x3) - y1. */
  private void followSlope(Pair pair) {
    Affine point = pair.point;
    field.square(scratch, pair.slope);
    field.subtract(scratch, scratch, pair.otherX);
    field.subtract(scratch, scratch, point.x);
    field.subtract(point.x, point.x, scratch);
    field.multiply(point.x, point.x, pair.slope);
    field.subtract(point.y, point.x, point.y);
    Field.copy(point.x, scratch);
  }
}
