package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import java.util.Objects;

/** Checked points that stay in a back end's memory. Any number of sessions may share them. */
public interface Bases extends AutoCloseable {
  /** The group of the points. */
  Group group();

  /** The number of points. */
  int size();

  /** How many MSMs share these points in {@link ScalarVector#msm}. Point i is in MSM i % sums(). */
  int sums();

  /** Refuses an {@link ScalarVector#msm} outside G1 of the scalars' curve, or beyond a vector. */
  default void requireFits(ScalarVector scalars, int runs, PointVector results) {
    Group g1 = scalars.kind().curve().g1();
    g1.require(group());
    g1.require(results.group());
    Objects.checkFromIndexSize(0, Math.multiplyExact(runs, size()), scalars.size());
    Objects.checkFromIndexSize(0, Math.multiplyExact(runs, sums()), results.size());
  }

  /** Frees the points, once no session uses them. */
  @Override
  void close();
}
