package dev.zkspark.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * The executors' side of a {@link Gate}. Before a task's work, and again before its result is sent,
 * the task makes a file and waits for the test to delete it. Spark gets only this class.
 */
public final class GatePlugin implements SparkPlugin, ExecutorPlugin {
  static final String FOLDER = "spark.test.gate";

  private static final long POLL_NANOS = 10_000_000;

  private final ThreadLocal<String> task = new ThreadLocal<>();
  private PluginContext executor;

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return this;
  }

  @Override
  public void init(PluginContext context, Map<String, String> fromDriver) {
    executor = context;
  }

  @Override
  public void onTaskStart() {
    TaskContext context = TaskContext.get();
    task.set(
        "%s,%s,%s,%d,%d,%d,%d,%s"
            .formatted(
                SparkEnv.get().blockManager().blockManagerId().host(),
                executor.executorID(),
                String.join("+", context.resourcesJMap().get("gpu").addresses()),
                context.stageId(),
                context.numPartitions(),
                context.partitionId(),
                context.taskAttemptId(),
                context.getLocalProperty("callSite.short")));
    waitAt("START");
  }

  @Override
  public void onTaskSucceeded() {
    waitAt("END");
    task.remove();
  }

  @Override
  public void onTaskFailed(TaskFailedReason reason) {
    if (task.get() != null) {
      waitAt("FAILURE");
      task.remove();
    }
  }

  private void waitAt(String moment) {
    Path file = Path.of(executor.conf().get(FOLDER), moment + "," + task.get());
    try {
      Files.createFile(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    while (Files.exists(file) && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }
}
