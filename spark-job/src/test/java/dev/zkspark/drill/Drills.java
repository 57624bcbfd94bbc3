package dev.zkspark.drill;

import dev.zkspark.api.Device;
import dev.zkspark.api.Group;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.Output;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.SparkSession;

/** Failures that only a real GPU can stage. A Spark application, whose arguments name drills. */
public final class Drills {
  final SparkSession spark;
  final ZkSpark zk;
  private final Path folder;

  /** A generated table, whose MSM is known from the logarithms of its points. */
  record Terms(Table table, MsmOptions options, String sum) {
    void requireSum(ZkSpark zk) {
      require(zk.msm(table, options).hex().equals(sum), "the MSM is right");
    }
  }

  private Drills(SparkSession spark, Path folder) {
    this.spark = spark;
    this.zk = ZkSpark.builder(spark).device(Device.GPU).build();
    this.folder = folder;
  }

  public static void main(String[] names) throws Exception {
    Path folder = Files.createTempDirectory("zkspark-drills");
    SparkSession spark = SparkSession.builder().appName("drills").getOrCreate();
    try {
      Drills drills = new Drills(spark, folder);
      for (String name : names) {
        switch (name) {
          case "lost-context" -> LostContext.run(drills);
          case "filled-card" -> FilledCard.run(drills);
          case "many-jobs" -> ManyJobs.run(drills);
          default -> throw new IllegalArgumentException("there is no drill " + name);
        }
        System.out.println(name + " passed");
      }
    } finally {
      spark.stop();
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  Terms generate(ZkSpark on, Group group, long rows) throws IOException {
    String path = Files.createTempDirectory(folder, "terms").resolve("table").toString();
    String sum = on.generate(group, rows, 1, Output.parquet(path)).hex();
    return new Terms(Table.parquet(path), MsmOptions.of(group), sum);
  }

  static void require(boolean holds, String claim) {
    if (!holds) {
      throw new AssertionError("it is not so that " + claim);
    }
  }
}
