package dev.zkspark.compute;

import dev.zkspark.curve.Group;

/** Checked points that stay in a back end's memory. Any number of sessions may share them. */
public interface Bases extends AutoCloseable {
  /** The group of the points. */
  Group group();

  /** The number of points. */
  int size();

  /** How many MSMs share these points in {@link ScalarVector#msm}. Point i is in MSM i % sums(). */
  int sums();

  /** Frees the points, once no session uses them. */
  @Override
  void close();
}
