package dev.zkspark.spark;

import java.util.concurrent.CompletableFuture;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;

/** Removes listeners from a Spark context. */
public final class Listeners {
  private Listeners() {}

  /**
   * Removing the last listener stops Spark's queue of events. An interrupt would leave that half
   * done: later listeners would hear nothing, and stopping the context would hang. So a new thread
   * does it, and the caller waits without heeding an interrupt, which stays set.
   */
  public static void remove(SparkContext spark, SparkListener listener) {
    CompletableFuture.runAsync(
            () -> spark.removeSparkListener(listener),
            removal -> new Thread(removal, "zkspark listener removal").start())
        .join();
  }
}
