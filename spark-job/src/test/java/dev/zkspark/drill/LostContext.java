package dev.zkspark.drill;

import dev.zkspark.api.Group;
import java.io.IOException;
import java.util.List;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** A sticky CUDA error ends the cluster's one executor, and the job ends on its replacement. */
final class LostContext {
  private LostContext() {}

  static void run(Drills drills) throws IOException {
    Drills.Terms terms = drills.generate(drills.zk, Group.G1, 1 << 20);
    JavaRDD<Integer> oneTask =
        JavaSparkContext.fromSparkContext(drills.spark.sparkContext()).parallelize(List.of(0), 1);
    JavaRDD<String> executor = oneTask.map(task -> SparkEnv.get().executorId());

    String first = executor.first();
    oneTask.foreach(task -> RawCard.destroyContext());
    Drills.require(
        executor.first().equals(first), "the executor lives until a job meets the error");
    terms.requireSum(drills.zk);
    Drills.require(!executor.first().equals(first), "the executor was replaced");
  }
}
