package dev.zkspark.api;

import dev.zkspark.job.msm.CachedPoints;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Points that have been read and checked once, and that the executors keep for many MSMs until this
 * is closed. They outlive the loss of an executor. Threads may share them.
 *
 * @see ZkSpark#cacheBases
 */
public final class CachedBases implements AutoCloseable {
  private final CachedPoints points;
  private final MsmOptions cachedWith;
  private final JobStats stats;
  private final Set<CachedPoints> openSets;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** {@code openSets} holds this set and the others that share each back end's room for bases. */
  CachedBases(
      CachedPoints points, MsmOptions cachedWith, JobStats stats, Set<CachedPoints> openSets) {
    this.points = points;
    this.cachedWith = cachedWith;
    this.stats = stats;
    this.openSets = openSets;
    openSets.add(points);
  }

  /** The number of points. */
  public long size() {
    return points.size();
  }

  /** The group of the points. */
  public Group group() {
    return cachedWith.group;
  }

  /** The curve of the points, and so of every MSM over them. */
  public Curve curve() {
    return stats.curve();
  }

  /** What the job that cached them did. */
  public JobStats stats() {
    return stats;
  }

  /** Frees the points, on GPUs too. Closing again does nothing. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      openSets.remove(points);
      points.close();
    }
  }

  CachedPoints points(MsmOptions options) {
    if (closed.get()) {
      throw new IllegalStateException("the cached bases have been closed");
    }
    if (options.group != group()) {
      throw new IllegalArgumentException(
          "the cached bases are of " + group() + ", not " + options.group);
    }
    if (options.checkSubgroup && !cachedWith.checkSubgroup) {
      throw new IllegalArgumentException(
          "the bases were cached with check(CURVE), so an MSM over them needs that too");
    }
    return points;
  }

  /** Whether the open sets are too large to stay in a back end together. */
  boolean hasRivals() {
    return openSets.stream().mapToDouble(CachedPoints::shareOfRoom).sum() > 1;
  }

  @Override
  public String toString() {
    return "CachedBases[size=%s, group=%s, curve=%s]".formatted(size(), group(), curve());
  }
}
