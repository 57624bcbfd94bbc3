package dev.zkspark.msm;

import dev.zkspark.curve.Group;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.SharedBases;
import dev.zkspark.table.Tasks;
import java.util.Collections;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** The driver's hold on one set of {@link SharedBases}. Closing frees them on every executor. */
final class SharedPlace implements AutoCloseable {
  private final JavaSparkContext spark;
  private final SharedBases onDriver = new SharedBases();
  private final Broadcast<SharedBases> shared;

  SharedPlace(JavaSparkContext spark) {
    this.spark = spark;
    this.shared = spark.broadcast(onDriver);
  }

  /**
   * The most points for one place. Only executors know, and one task a slot reaches them all, as a
   * rule.
   */
  static int room(Cluster cluster, Group group) {
    Placement placement = cluster.placement();
    return Collections.min(
        Tasks.<Group, Integer>collect(
            "measure the room for bases",
            Tasks.distribute(cluster.spark(), Collections.nCopies(cluster.slots(), group)),
            groups -> placement.compute(backend -> backend.maxBases(groups.next()))));
  }

  Broadcast<SharedBases> shared() {
    return shared;
  }

  @Override
  public void close() {
    onDriver.close();
    if (!spark.sc().isStopped()) {
      // Not destroy: if an executor is lost, the tasks that used the points run again.
      shared.unpersist(true);
    }
  }
}
