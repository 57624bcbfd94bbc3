package dev.zkspark.spark;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** Tracks the tasks of new jobs, since Spark ends a failed job before its tasks have ended. */
final class RunningTasks extends SparkListener implements AutoCloseable {
  /** The wait is bounded, since a task may be deep in arithmetic, or its executor gone. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final SparkContext spark;
  private final Map<Integer, List<Object>> stagesByJob = new HashMap<>();
  private final Map<Long, Integer> stageByTask = new HashMap<>();
  private final Set<Integer> endedJobs = new HashSet<>();

  RunningTasks(SparkContext spark) {
    this.spark = spark;
    spark.addSparkListener(this);
  }

  /**
   * Waits up to {@link #PATIENCE} for a job and its tasks to end. An interrupt may be what
   * cancelled the job, so only a new one ends the wait.
   */
  synchronized void awaitEnd(int job) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    boolean interrupted = Thread.interrupted();
    try {
      while (isRunning(job) && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean isRunning(int job) {
    return !endedJobs.contains(job)
        || stagesByJob.getOrDefault(job, List.of()).stream().anyMatch(stageByTask::containsValue);
  }

  @Override
  public synchronized void onJobStart(SparkListenerJobStart event) {
    stagesByJob.put(event.jobId(), Scala.list(event, "stageIds"));
  }

  @Override
  public synchronized void onJobEnd(SparkListenerJobEnd event) {
    endedJobs.add(event.jobId());
    notifyAll();
  }

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart event) {
    stageByTask.put(event.taskInfo().taskId(), event.stageId());
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
    stageByTask.remove(event.taskInfo().taskId());
    notifyAll();
  }

  @Override
  public void close() {
    Listeners.remove(spark, this);
  }
}
