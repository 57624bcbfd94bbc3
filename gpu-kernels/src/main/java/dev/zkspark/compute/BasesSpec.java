package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import java.io.Serializable;

/**
 * A set of points that will stay in a back end's memory.
 *
 * @param count the number of points, from 0 to {@link Backend#maxBases}
 * @param sums see {@link Bases#sums}; it divides {@code count}
 * @param expectedUses how often all those sums will be computed, which decides whether precomputed
 *     multiples of the points repay their cost
 */
public record BasesSpec(PointSpec points, int count, int sums, long expectedUses)
    implements Serializable {
  /** Points of which every use is one MSM. */
  public static BasesSpec of(PointSpec points, int count, long expectedMsms) {
    return new BasesSpec(points, count, 1, expectedMsms);
  }

  /** The group of the points. */
  public Group group() {
    return points.group();
  }
}
