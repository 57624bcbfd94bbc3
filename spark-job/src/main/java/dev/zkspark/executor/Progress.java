package dev.zkspark.executor;

import dev.zkspark.spark.Listeners;
import dev.zkspark.spark.Scala;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple4;

/**
 * Reports a long job's progress by counting rows, which reach the driver with the executors'
 * heartbeats. Counting tasks would say little, since they all run at once and end together. A
 * retried task's rows can count twice, so the count is only for display.
 */
public final class Progress extends SparkListener implements AutoCloseable {
  private final SparkContext spark;
  private final String work;
  private final long totalRows;
  private final ProgressView view;
  private final LongAccumulator rows;
  private final Map<Object, Long> rowsByRunningTask = new ConcurrentHashMap<>();
  private final long start = System.nanoTime();
  private double share;
  private boolean closed;

  private Progress(SparkContext spark, String work, long totalRows, ProgressView view) {
    this.spark = spark;
    this.work = work;
    this.totalRows = totalRows;
    this.view = view;
    this.rows = spark.longAccumulator("zkspark rows");
  }

  static Progress start(SparkContext spark, String work, long totalRows, ProgressView view) {
    Progress progress = new Progress(spark, work, totalRows, view);
    spark.addSparkListener(progress);
    progress.showLater();
    return progress;
  }

  /** The accumulator to which tasks add the rows that they have finished. */
  public LongAccumulator rows() {
    return rows;
  }

  @Override
  public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate heartbeat) {
    List<Tuple4<Object, Object, Object, Object>> tasks = Scala.list(heartbeat, "accumUpdates");
    for (Tuple4<Object, Object, Object, Object> task : tasks) {
      for (AccumulableInfo update : Scala.<AccumulableInfo>toList(task._4())) {
        if (update.id() == rows.id() && update.update().isDefined()) {
          rowsByRunningTask.put(task._1(), (Long) update.update().get());
        }
      }
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    rowsByRunningTask.remove(end.taskInfo().taskId());
  }

  @Override
  public synchronized void close() {
    closed = true;
    Listeners.remove(spark, this);
  }

  private void showLater() {
    CompletableFuture.delayedExecutor(view.interval().toNanos(), TimeUnit.NANOSECONDS)
        .execute(this::show);
  }

  /** The fraction of the rows that is done. */
  public synchronized double share() {
    long done = rows.sum() + rowsByRunningTask.values().stream().reduce(0L, Long::sum);
    // A failed task's rows leave the count, but a progress bar should not run backwards.
    share = Math.min(1, Math.max(share, (double) done / Math.max(1, totalRows)));
    return share;
  }

  private synchronized void show() {
    if (!closed) {
      view.display().show(work, share(), Duration.ofNanos(System.nanoTime() - start));
      showLater();
    }
  }
}
