package dev.zkspark.executor;

import dev.zkspark.compute.DeviceUnusableException;
import org.apache.spark.package$;
import org.apache.spark.util.VersionUtils;

/** Checks that the running Spark has every class and method that jobs use. */
final class SparkVersion {
  private SparkVersion() {}

  /** Refuses an unsupported release, where a linkage error could end the caller's application. */
  static void requireSupported() {
    requireSupported(package$.MODULE$.SPARK_VERSION());
  }

  static void requireSupported(String version) {
    int major = VersionUtils.majorVersion(version);
    if (major != 4 && !(major == 3 && VersionUtils.minorVersion(version) >= 5)) {
      throw new DeviceUnusableException(
          "this is Spark " + version + ", but zkspark runs on Spark 3.5 and 4");
    }
  }
}
