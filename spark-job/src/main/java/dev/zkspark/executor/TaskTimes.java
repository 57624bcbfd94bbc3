package dev.zkspark.executor;

import dev.zkspark.spark.Site;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Set;

/**
 * The nanoseconds that one or more tasks spent on each kind of work.
 *
 * @param sites the executors and GPUs on which the tasks ran
 */
public record TaskTimes(long read, long compute, long write, Set<Site> sites)
    implements Serializable {
  public static final TaskTimes NONE = new TaskTimes(0, 0, 0, Set.of());

  /** Adds the other tasks' times and sites to these. */
  public TaskTimes plus(TaskTimes other) {
    Set<Site> both = sites;
    if (!sites.containsAll(other.sites)) {
      both = new HashSet<>(sites);
      both.addAll(other.sites);
    }
    return new TaskTimes(read + other.read, compute + other.compute, write + other.write, both);
  }
}
