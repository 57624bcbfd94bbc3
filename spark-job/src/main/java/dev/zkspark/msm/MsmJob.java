package dev.zkspark.msm;

import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import dev.zkspark.table.Tasks;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** The driver's side of one MSM. */
public final class MsmJob {
  private final Cluster cluster;
  private final MsmSettings settings;

  /** The sum, over {@code rows} rows. */
  public record Result(Point sum, long rows, TaskTimes times) {}

  /** A job that has not started. */
  public MsmJob(Cluster cluster, MsmSettings settings) {
    this.cluster = cluster;
    this.settings = settings;
  }

  /** The MSM of a table whose rows hold both a point and a scalar. */
  public Result run(Scan terms) {
    MsmPlan plan = plan(terms.rows());
    JavaRDD<Slice> slices = terms.inStorageOrder(plan.ranges());
    return sum(plan, terms, task -> Tasks.collect(slices, slice -> task.run(slice.next())));
  }

  /** The MSM of two tables, paired by position. */
  public Result run(Source points, Source scalars) {
    Pairing pairing = settings.pairing();
    MsmPlan plan = plan(pairing.pairs(points.rows(), scalars.rows(), scalars.path(), "the table"));
    long shift = pairing.scalarsFrom();
    List<RowRange> shifted =
        plan.ranges().stream()
            .map(range -> new RowRange(range.start() + shift, range.end() + shift))
            .toList();
    JavaPairRDD<Slice, Slice> slices =
        points.scan().inPositionOrder(plan.ranges()).zip(scalars.scan().inPositionOrder(shifted));
    return sum(
        plan,
        points.scan(),
        task ->
            Tasks.collect(
                slices,
                partition -> {
                  Tuple2<Slice, Slice> pair = partition.next();
                  return task.run(pair._1(), pair._2());
                }));
  }

  private MsmPlan plan(long rows) {
    return MsmPlan.of(
        settings.group(), rows, cluster.placement(), cluster.slots(), settings.overrides());
  }

  private Result sum(MsmPlan plan, Scan points, Function<MsmTask, List<WindowSums>> runTasks) {
    PointSpec spec = points.pointSpec(settings.checkSubgroup());
    try (Progress progress = cluster.progress("msm", plan.rows() * plan.windowGroups())) {
      List<WindowSums> parts =
          runTasks.apply(
              new MsmTask(
                  cluster.placement(), plan, spec, settings.reduceScalars(), progress.rows()));
      TaskTimes times =
          parts.stream().map(WindowSums::times).reduce(TaskTimes.NONE, TaskTimes::plus);
      return new Result(WindowSums.combine(settings.group(), plan, parts), plan.rows(), times);
    }
  }
}
