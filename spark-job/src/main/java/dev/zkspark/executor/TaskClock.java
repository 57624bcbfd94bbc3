package dev.zkspark.executor;

import dev.zkspark.spark.Site;
import java.util.Set;
import org.apache.spark.TaskContext;

/** A stopwatch for a task. Each call adds the time since the previous call to one kind of work. */
public final class TaskClock {
  private long lapStart = System.nanoTime();
  private long read;
  private long compute;
  private long write;

  /** The task has been reading. */
  public void didRead() {
    read += lap();
  }

  /** The task has been computing, or waiting for its back end. */
  public void didCompute() {
    compute += lap();
  }

  /** The task has been writing. */
  public void didWrite() {
    write += lap();
  }

  /** The times so far, with the executor and GPU of the calling task. */
  public TaskTimes times() {
    Set<Site> sites = TaskContext.get() == null ? Set.of() : Set.of(Site.here(Placement.taskGpu()));
    return new TaskTimes(read, compute, write, sites);
  }

  private long lap() {
    long start = lapStart;
    lapStart = System.nanoTime();
    return lapStart - start;
  }
}
