package dev.zkspark.spark;

import java.util.Properties;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;

/** Names stages in Spark's UI and log, which would otherwise show a line of our source. */
public final class Stages {
  private static final String CALL_SITE = "callSite.short";
  private static final String PREFIX = "zkspark: ";

  private Stages() {}

  /** Whether the job with these properties was started inside {@link #named}. */
  static boolean isNamed(Properties job) {
    return job.getProperty(CALL_SITE, "").startsWith(PREFIX);
  }

  /**
   * Runs {@code action}, naming the jobs that it starts and each shuffle map stage whose last RDD
   * it creates. The caller's own call site is restored afterwards.
   */
  public static <T> T named(String name, SparkContext spark, Supplier<T> action) {
    String callers = spark.getLocalProperty(CALL_SITE);
    spark.setLocalProperty(CALL_SITE, PREFIX + name);
    try {
      return action.get();
    } finally {
      spark.setLocalProperty(CALL_SITE, callers);
    }
  }
}
