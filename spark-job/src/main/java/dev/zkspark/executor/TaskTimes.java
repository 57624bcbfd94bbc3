package dev.zkspark.executor;

import java.io.Serializable;

/** The nanoseconds that one or more tasks spent on each kind of work. */
public record TaskTimes(long read, long compute, long write) implements Serializable {
  public static final TaskTimes NONE = new TaskTimes(0, 0, 0);

  /** The times of both. */
  public TaskTimes plus(TaskTimes other) {
    return new TaskTimes(read + other.read, compute + other.compute, write + other.write);
  }
}
