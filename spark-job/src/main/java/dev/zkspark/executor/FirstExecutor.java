package dev.zkspark.executor;

import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.spark.Stages;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaSparkContext;

/** Waits for the first executor by running a task, which makes dynamic allocation request one. */
final class FirstExecutor {
  private static final String OVERDUE =
      "no executor has started in %s s; unless the cluster is busy or slow, fit"
          + " spark.executor.cores, spark.executor.memory and %s to what one worker offers,"
          + " and see the workers' logs";

  private FirstExecutor() {}

  /**
   * Returns once a task has run.
   *
   * @param overdue is given advice once the wait exceeds {@code patience}, and may throw to end it
   * @throws DeviceUnusableException if Spark cannot run the task
   */
  static void await(JavaSparkContext spark, Duration patience, Consumer<String> overdue) {
    try {
      Future<Long> task =
          Stages.named(
              "wait for an executor",
              spark.sc(),
              () -> spark.parallelize(List.of(0), 1).countAsync());
      try {
        task.get(patience.toNanos(), TimeUnit.NANOSECONDS);
      } catch (TimeoutException e) {
        overdue.accept(OVERDUE.formatted(patience.toSeconds(), SparkResources.EXECUTOR_GPUS));
        task.get();
      } finally {
        task.cancel(true);
      }
    } catch (ExecutionException | IllegalStateException e) {
      // A master that cannot start executors stops the context, even before the task is submitted.
      throw new DeviceUnusableException(
          "no executor ran a task (%s); see the workers' logs"
              .formatted(ExceptionUtils.getRootCauseMessage(e).lines().findFirst().orElse("")));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for an executor");
    }
  }
}
