package dev.zkspark.spark;

import java.io.Serializable;
import org.apache.spark.SparkEnv;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/**
 * An executor, or one of its devices.
 *
 * @param address the address of the GPU that Spark assigned, or null
 */
public record Site(String executor, String host, @Nullable String address) implements Serializable {
  /** The site where the calling task runs. */
  public static Site here(@Nullable String address) {
    SparkEnv spark = SparkEnv.get();
    return new Site(spark.executorId(), spark.blockManager().blockManagerId().host(), address);
  }

  /** What Spark calls this machine, in a task or on the driver. */
  public static String hostName() {
    return Utils.localHostName();
  }

  /** The executor as a task's preferred location: see Spark's ExecutorCacheTaskLocation. */
  String location() {
    return "executor_" + host + "_" + executor;
  }

  boolean isDriver() {
    return executor.equals("driver");
  }

  /** The executor, host and GPU, as messages name them. */
  public String describe() {
    return "executor " + executor + " on " + host + (address == null ? "" : ", GPU " + address);
  }
}
