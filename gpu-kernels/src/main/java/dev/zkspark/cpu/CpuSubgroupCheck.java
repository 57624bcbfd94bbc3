package dev.zkspark.cpu;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Subgroup;
import java.security.SecureRandom;
import java.util.OptionalInt;

/**
 * Finds the first of many points that lies outside the subgroup.
 *
 * <p>Testing a point costs as much as some 170 additions. So a large batch is dealt into buckets at
 * random, and only their sums are tested. Wherever the other points fall, at most one bucket can
 * hide a bad point: it survives a round with probability 2^-5 at most, and all rounds with 2^-65.
 */
final class CpuSubgroupCheck {
  private static final int BUCKETS_PER_ROUND = 32;
  private static final int ROUNDS = 13;
  private static final int BUCKETS = ROUNDS * BUCKETS_PER_ROUND;

  /** With fewer points than this, testing each is as quick as testing the buckets. */
  private static final int MIN_POINTS_TO_DEAL = 512;

  /** Whoever could predict the deal could make bad points cancel. */
  private final SecureRandom random = new SecureRandom();

  private final Subgroup subgroup;
  private final Buckets buckets;
  private final Affine point;

  CpuSubgroupCheck(GroupLaw law) {
    subgroup = new Subgroup(law);
    buckets = new Buckets(law.field());
    point = new Affine(law.field());
  }

  /** The first outsider, if any, among {@code count} points of the curve, counted from first. */
  OptionalInt firstOutsider(AffineArray points, int first, int count) {
    if (count >= MIN_POINTS_TO_DEAL && randomSumsPass(points, first, count)) {
      return OptionalInt.empty();
    }
    for (int i = 0; i < count; i++) {
      points.get(first + i, point);
      if (!subgroup.contains(point)) {
        return OptionalInt.of(i);
      }
    }
    return OptionalInt.empty();
  }

  private boolean randomSumsPass(AffineArray points, int first, int count) {
    byte[] deal = new byte[count * ROUNDS];
    random.nextBytes(deal);
    buckets.reset(BUCKETS);
    for (int i = 0; i < count; i++) {
      points.get(first + i, point);
      if (!point.isInfinity()) {
        for (int round = 0; round < ROUNDS; round++) {
          int bucket = deal[i * ROUNDS + round] & (BUCKETS_PER_ROUND - 1);
          buckets.add(round * BUCKETS_PER_ROUND + bucket, point);
        }
      }
    }
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      buckets.get(bucket, point);
      if (!subgroup.contains(point)) {
        return false;
      }
    }
    return true;
  }
}
