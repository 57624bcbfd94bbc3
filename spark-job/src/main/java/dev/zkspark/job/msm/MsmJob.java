package dev.zkspark.job.msm;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.NamedScan;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import dev.zkspark.table.frame.FrameScan;
import dev.zkspark.table.frame.FrameStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** The driver's side of one MSM. */
public final class MsmJob {
  /** The rows that a DataFrame's partition is taken to have, to choose windows and buffers. */
  private static final long STREAM_ROWS = 1 << 18;

  private final Cluster cluster;
  private final MsmSettings settings;

  /** The MSM's result, and its number of terms. */
  public record Result(Point sum, long rows, TaskTimes times) {}

  /** Creates the job without running it. */
  public MsmJob(Cluster cluster, MsmSettings settings) {
    this.cluster = cluster;
    this.settings = settings;
  }

  /** The MSM of a table whose rows hold both a point and a scalar. */
  public Result run(Scan terms) {
    Optional<JavaRDD<FrameStream>> streams =
        terms instanceof FrameScan frame && prefersStreams() ? frame.streams() : Optional.empty();
    if (streams.isPresent()) {
      return run(terms, streams.get());
    }
    MsmPlan plan = plan(terms.rows());
    JavaRDD<Slice> slices = terms.inStorageOrder(plan.ranges());
    return sum(plan, terms, task -> Tasks.collect("msm", slices, slice -> task.run(slice.next())));
  }

  /**
   * Sums each partition of a DataFrame as Spark evaluates it. A partition's sum and its number of
   * rows come from one attempt, so a source that gives other rows to a retry is never mixed.
   */
  Result run(Scan terms, JavaRDD<FrameStream> streams) {
    MsmPlan plan =
        MsmPlan.of(settings.group(), STREAM_ROWS, cluster.placement(), 1, settings.overrides());
    PointSpec spec = terms.pointSpec(settings.checkSubgroup());
    try (Progress progress = cluster.progress("msm", streams.getNumPartitions())) {
      MsmTask task =
          new MsmTask(cluster.placement(), plan, spec, settings.reduceScalars(), progress.rows());
      List<ResidentTask.Sum> sums = Tasks.collect("msm", streams, own -> task.run(own.next()));
      return new Result(
          sums.stream()
              .map(sum -> WindowSums.requireOnCurve(sum.value()))
              .reduce(Point.infinity(settings.group()), Point::add),
          sums.stream().mapToLong(ResidentTask.Sum::rows).sum(),
          sums.stream().map(ResidentTask.Sum::times).reduce(TaskTimes.NONE, TaskTimes::plus));
    }
  }

  /** The MSM of two tables, paired by position. */
  public Result run(NamedScan points, NamedScan scalars) {
    MsmPlan plan = plan(pairs(points.rows(), scalars));
    JavaPairRDD<Slice, Slice> slices =
        points.scan().inPositionOrder(plan.ranges()).zip(paired(scalars, plan.ranges()));
    return sum(
        plan,
        points.scan(),
        task ->
            Tasks.collect(
                "msm",
                slices,
                partition -> {
                  Tuple2<Slice, Slice> pair = partition.next();
                  return task.run(pair._1(), pair._2());
                }));
  }

  /** The MSM of cached points and a table of scalars. Points that fit stay in the back ends. */
  public Result run(CachedPoints points, NamedScan scalars) {
    if (!points.fit()) {
      return run(points.source(), scalars);
    }
    long pairs = pairs(points.size(), scalars);
    int tasks =
        MsmPlan.baseGroups(
            pairs, cluster.placement().device(), cluster.slots(), settings.overrides());
    BasesReader reader = points.reader(1);
    JavaPairRDD<Slice, Slice> slices =
        paired(scalars, new RowRange(0, pairs).split(tasks))
            .zip(
                points
                    .source()
                    .scan()
                    .inPositionOrder(Collections.nCopies(tasks, reader.positions())));
    SharedPointsWork work =
        new SharedPointsWork(
            cluster.placement(),
            reader,
            points.handle().broadcast(),
            settings.alignment().scalarsFrom(),
            settings.reduceScalars());
    try (Progress progress = cluster.progress("msm", pairs)) {
      ResidentTask task = new ResidentTask(work, progress.rows());
      List<ResidentTask.Sum> sums =
          Tasks.collect("msm over cached bases", slices, partition -> task.run(partition.next()));
      return new Result(
          ResidentTask.Sum.combine(sums, pairs),
          pairs,
          sums.stream().map(ResidentTask.Sum::times).reduce(TaskTimes.NONE, TaskTimes::plus));
    }
  }

  /**
   * With a GPU, reading is most of the work. With CPUs it is arithmetic, which is worth a cache to
   * divide evenly.
   */
  private boolean prefersStreams() {
    MsmPlan.Overrides asked = settings.overrides();
    return cluster.placement().device() == Device.GPU
        && asked.baseGroups() == MsmPlan.Overrides.AUTO
        && asked.windowGroups() <= 1;
  }

  private long pairs(long points, NamedScan scalars) {
    return settings.alignment().pairs(points, scalars.rows(), scalars.path(), "the table");
  }

  /** The scalars that go with each range of points. */
  private JavaRDD<Slice> paired(NamedScan scalars, List<RowRange> points) {
    long shift = settings.alignment().scalarsFrom();
    return scalars
        .scan()
        .inPositionOrder(
            points.stream()
                .map(range -> new RowRange(range.start() + shift, range.end() + shift))
                .toList());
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
