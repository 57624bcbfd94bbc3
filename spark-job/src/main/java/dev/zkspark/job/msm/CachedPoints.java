package dev.zkspark.job.msm;

import dev.zkspark.compute.PointSpec;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.SharedHandle;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.table.NamedScan;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.table.frame.KeptVector;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;

/**
 * Points that have been read, ordered and checked once, for many MSMs. The executors keep them as
 * rows. If they fit, they also stay in the back end until other bases evict them.
 */
public final class CachedPoints implements AutoCloseable {
  /** The name of these points in messages. */
  public static final String NAME = "the cached bases";

  private final KeptVector kept;
  private final int maxBases;
  private final TaskTimes times;
  private final SharedHandle handle;

  private CachedPoints(KeptVector kept, int maxBases, TaskTimes times, SharedHandle handle) {
    this.kept = kept;
    this.maxBases = maxBases;
    this.times = times;
    this.handle = handle;
  }

  /** Runs the Spark job that reads and checks the points. */
  public static CachedPoints of(Cluster cluster, MsmSettings settings, NamedScan points) {
    Placement placement = cluster.placement();
    int maxBases = cluster.maxBases(settings.group());
    PointSpec spec = points.scan().pointSpec(settings.checkSubgroup());
    int tasks =
        MsmPlan.baseGroups(
            points.rows(), placement.device(), cluster.slots(), settings.overrides());
    JavaRDD<Slice> slices =
        points.scan().inPositionOrder(new RowRange(0, points.rows()).split(tasks));
    try (Progress progress = cluster.progress("caching bases", points.rows())) {
      LongAccumulator done = progress.rows();
      JavaRDD<ResultBatches<TaskTimes>> checked =
          slices.map(slice -> new CheckedPoints(placement, spec, slice, done));
      KeptVector kept = new KeptVector(NAME, spec.kind());
      List<TaskTimes> times = kept.write(checked, Shape.vector(spec.kind()));
      return new CachedPoints(
          kept,
          maxBases,
          times.stream().reduce(TaskTimes.NONE, TaskTimes::plus),
          new SharedHandle(cluster.spark()));
    }
  }

  /** The number of points. */
  public long size() {
    return kept.scan().rows();
  }

  /** The time spent reading and checking the points. */
  public TaskTimes times() {
    return times;
  }

  /** The cached points as a table. They need no more checks. */
  public NamedScan source() {
    return new NamedScan(NAME, kept.scan(), false);
  }

  /** Whether one back end has room for all the points. */
  boolean fit() {
    return size() <= maxBases;
  }

  /** The part of a back end's room for bases that the points take. If they do not fit, none. */
  public double shareOfRoom() {
    return fit() ? (double) size() / maxBases : 0;
  }

  SharedHandle handle() {
    return handle;
  }

  /** A reader of all the points, since a later job may use more of them than this one. */
  BasesReader reader(long expectedMsms) {
    return new BasesReader(
        NAME, kept.scan().pointSpec(false), false, new RowRange(0, size()), expectedMsms);
  }

  @Override
  public void close() {
    kept.close();
    handle.close();
  }
}
