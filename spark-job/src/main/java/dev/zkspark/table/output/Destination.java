package dev.zkspark.table.output;

import dev.zkspark.compute.PointLayout;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Where a job's result goes. Used on the driver, but no point or scalar passes through it. */
public interface Destination {
  /** The layout in which tasks give points, no wider than the default. Scalars are big-endian. */
  default PointLayout pointLayout() {
    return PointLayout.UNCOMPRESSED;
  }

  /**
   * Runs the job, through {@link dev.zkspark.spark.Tasks}, and stores its batches, which stay
   * invisible until {@link #commit}.
   *
   * @param tasks at least one partition, each with one element, in the order of the result
   * @return what each task's {@link ResultBatches#finish} gave
   */
  <R extends Serializable> List<R> write(JavaRDD<ResultBatches<R>> tasks, Shape shape);

  /** Publishes what was written. Call this once the result has passed every check. */
  void commit();
}
