package dev.zkspark.executor;

import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple4;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Reports how far a long job has come. A job has about one task a slot, so finished tasks say
 * little; this counts rows, which reach the driver with the executors' heartbeats. A retried task
 * counts twice, so the count serves for nothing else.
 */
public final class Progress extends SparkListener implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(8);

  private final SparkContext spark;
  private final String work;
  private final long totalRows;
  private final Consumer<String> messages;
  private final LongAccumulator rows;
  private final Map<Object, Long> rowsByRunningTask = new HashMap<>();
  private final long start = System.nanoTime();
  private long lastReport = start;

  private Progress(SparkContext spark, String work, long totalRows, Consumer<String> messages) {
    this.spark = spark;
    this.work = work;
    this.totalRows = totalRows;
    this.messages = messages;
    this.rows = spark.longAccumulator("zkspark rows");
  }

  static Progress start(
      SparkContext spark, String work, long totalRows, Consumer<String> messages) {
    Progress progress = new Progress(spark, work, totalRows, messages);
    spark.addSparkListener(progress);
    return progress;
  }

  /** Tasks add the rows that they have done to this. */
  public LongAccumulator rows() {
    return rows;
  }

  @Override
  public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate heartbeat) {
    boolean news = noteRunningTasks(heartbeat);
    long now = System.nanoTime();
    if (news && now - lastReport >= INTERVAL.toNanos()) {
      lastReport = now;
      long done = rows.sum() + rowsByRunningTask.values().stream().reduce(0L, Long::sum);
      long percent = Math.min(100, 100 * done / Math.max(1, totalRows));
      long seconds = Duration.ofNanos(now - start).toSeconds();
      messages.accept(String.format(Locale.ROOT, "%s: %d%% after %d s", work, percent, seconds));
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd end) {
    rowsByRunningTask.remove(end.taskInfo().taskId());
  }

  @Override
  public void close() {
    spark.removeSparkListener(this);
  }

  /** Returns whether any of them is part of this work. */
  private boolean noteRunningTasks(SparkListenerExecutorMetricsUpdate heartbeat) {
    boolean found = false;
    for (Tuple4<Object, Object, Object, Seq<AccumulableInfo>> task :
        CollectionConverters.asJava(heartbeat.accumUpdates())) {
      for (AccumulableInfo update : CollectionConverters.asJava(task._4())) {
        if (update.id() == rows.id() && update.update().isDefined()) {
          rowsByRunningTask.put(task._1(), (Long) update.update().get());
          found = true;
        }
      }
    }
    return found;
  }
}
