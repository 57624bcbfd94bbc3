package dev.zkspark.executor;

import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** The driver's end of some {@link SharedBases}, through which it frees them everywhere. */
public final class SharedHandle implements AutoCloseable {
  private final JavaSparkContext spark;
  private final SharedBases onDriver = new SharedBases();
  private final Broadcast<SharedBases> broadcast;

  /** Nothing is loaded until a task asks. */
  public SharedHandle(JavaSparkContext spark) {
    this.spark = spark;
    this.broadcast = spark.broadcast(onDriver);
  }

  /** What tasks take along. */
  public Broadcast<SharedBases> broadcast() {
    return broadcast;
  }

  /** A task that runs later, as after the loss of an executor, loads the bases again. */
  @Override
  public void close() {
    onDriver.close();
    if (!spark.sc().isStopped()) {
      broadcast.unpersist(true);
    }
  }
}
