package dev.zkspark.api;

import dev.zkspark.executor.TaskTimes;
import dev.zkspark.executor.Usage;
import java.time.Duration;

/** What a job did. Times are summed over its tasks, so they may exceed the job's own. */
public final class JobStats {
  private final Curve curve;
  private final Device device;
  private final long rows;
  private final TaskTimes times;
  private final Usage usage;

  JobStats(Curve curve, Device device, long rows, TaskTimes times, Usage usage) {
    this.curve = curve;
    this.device = device;
    this.rows = rows;
    this.times = times;
    this.usage = usage;
  }

  /** The curve of the job's points and scalars. */
  public Curve curve() {
    return curve;
  }

  /** What the tasks computed on. */
  public Device device() {
    return device;
  }

  /** The rows that went into the result. */
  public long rows() {
    return rows;
  }

  /** How many executors did the work. In local mode that is one. */
  public int executorsUsed() {
    return usage.executors();
  }

  /** How many GPUs did the work, or 0 on the CPU. A card that executors share counts for each. */
  public int gpusUsed() {
    return usage.gpus();
  }

  /** The time spent reading input. */
  public Duration readTime() {
    return Duration.ofNanos(times.read());
  }

  /** The time spent computing, or waiting for the device. */
  public Duration computeTime() {
    return Duration.ofNanos(times.compute());
  }

  /** The time spent writing output. */
  public Duration writeTime() {
    return Duration.ofNanos(times.write());
  }

  @Override
  public String toString() {
    return "JobStats[curve=%s, device=%s, rows=%s, executorsUsed=%s, gpusUsed=%s, readTime=%s ms, computeTime=%s ms, writeTime=%s ms]"
        .formatted(
            curve,
            device,
            rows,
            executorsUsed(),
            gpusUsed(),
            readTime().toMillis(),
            computeTime().toMillis(),
            writeTime().toMillis());
  }
}
