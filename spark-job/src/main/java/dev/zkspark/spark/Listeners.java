package dev.zkspark.spark;

import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;

/** Removes listeners from a Spark context. */
public final class Listeners {
  private Listeners() {}

  /**
   * Works on an interrupted thread too, which stays so. Removing the last listener stops Spark's
   * queue of events. An interrupt would leave that half done: later listeners would hear nothing,
   * and stopping the context would hang.
   */
  public static void remove(SparkContext spark, SparkListener listener) {
    boolean interrupted = Thread.interrupted();
    spark.removeSparkListener(listener);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
