package dev.zkspark.cli;

import dev.zkspark.compute.DeviceUnusableException;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.jspecify.annotations.Nullable;

/** The process's Spark context, which help and wrong usage never start. */
final class LazySpark implements Supplier<SparkContext>, AutoCloseable {
  private @Nullable SparkContext context;

  @Override
  public SparkContext get() {
    if (context == null) {
      try {
        context = start();
      } catch (SparkException | IllegalArgumentException e) {
        throw new DeviceUnusableException("Spark refuses its settings: " + e.getMessage());
      }
    }
    return context;
  }

  @Override
  public void close() {
    if (context != null) {
      context.stop();
    }
  }

  /** Scala declares no exceptions, and Java can catch only those that are declared. */
  private static SparkContext start() throws SparkException {
    return new SparkContext(
        new SparkConf()
            .setIfMissing("spark.master", "local[*]")
            .setIfMissing("spark.app.name", "zkspark")
            // Points and scalars look random, so compressing them only costs time.
            .setIfMissing("spark.shuffle.compress", "false")
            // Below this many partitions Spark writes each byte twice, first to a file for each.
            .setIfMissing("spark.shuffle.sort.bypassMergeThreshold", "0"));
  }
}
