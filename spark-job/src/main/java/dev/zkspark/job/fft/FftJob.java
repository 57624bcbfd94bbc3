package dev.zkspark.job.fft;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.SharedHandle;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.Key;
import dev.zkspark.table.KeyColumn;
import dev.zkspark.table.KeyCounts;
import dev.zkspark.table.KeyLayout;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import dev.zkspark.table.output.TableDestination;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Fft;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** The driver's side of an FFT job. The vectors' elements never pass through the driver. */
public final class FftJob {
  private final Cluster cluster;
  private final FftSettings settings;
  private final Sessions sessions;
  private final LongSupplier oneDeviceRows;

  /** What was written: {@code rows} rows, in {@code vectors} vectors. */
  public record Result(long vectors, long rows, TaskTimes times) {}

  /** Vectors of one size, which share a plan. */
  private record Batch(FftPlan plan, Vectors vectors) {
    List<RowRange> storedRanges(Fft fft) {
      FftPlan.Stage first = plan.stages(fft).get(0);
      return IntStream.range(0, plan.tasks())
          .mapToObj(task -> vectors.stored(plan.positions(first, task), plan.logSize()))
          .toList();
    }
  }

  /** Creates the job without running it. */
  public FftJob(Cluster cluster, FftSettings settings) {
    this(cluster, settings, Backend::openVectors, () -> oneDeviceRows(cluster, settings));
  }

  FftJob(Cluster cluster, FftSettings settings, Sessions sessions, LongSupplier oneDeviceRows) {
    this.oneDeviceRows = oneDeviceRows;
    this.cluster = cluster;
    this.settings = settings;
    this.sessions = sessions;
  }

  /** Transforms the table at {@code path} as one vector, and commits the output. */
  public Result run(String path, Scan input, Destination output) {
    int logSize = settings.logSize(input.rows(), path, "the table");
    Batch batch = batch(planner(), logSize, 1, new Vectors(input.rows(), null, 0));
    return transform(input, List.of(batch), null, output);
  }

  /** Transforms the rows of each key, and commits the output. The scan has keys and indexes. */
  public Result runByKey(String path, Scan input, Destination output) {
    KeyColumn column = input.keyColumn();
    column.requireOtherThan("index");
    column.requireOtherThan(Shape.elements(settings.kind()).name());
    SortedMap<Integer, List<Map.Entry<Key, Long>>> bySize = new TreeMap<>();
    for (Map.Entry<Key, Long> count : KeyCounts.of(input, path, cluster.slots()).entrySet()) {
      int logSize = settings.logSize(count.getValue(), path, "key " + count.getKey());
      bySize.computeIfAbsent(logSize, absent -> new ArrayList<>()).add(count);
    }
    if (bySize.isEmpty()) {
      return writeNothing(column, output);
    }
    Broadcast<KeyLayout> layout =
        cluster
            .spark()
            .broadcast(new KeyLayout(bySize.values().stream().flatMap(List::stream).toList()));
    try {
      Planner planner = planner();
      List<Batch> batches = new ArrayList<>();
      int first = 0;
      for (Map.Entry<Integer, List<Map.Entry<Key, Long>>> size : bySize.entrySet()) {
        int keys = size.getValue().size();
        batches.add(batch(planner, size.getKey(), keys, new Vectors(input.rows(), layout, first)));
        first += keys;
      }
      return transform(input.laidOut(layout), batches, column, output);
    } finally {
      layout.unpersist();
    }
  }

  private Planner planner() {
    return Planner.of(settings.kind(), cluster.placement(), cluster.slots());
  }

  private Batch batch(Planner planner, int logSize, int count, Vectors vectors) {
    return new Batch(planner.plan(logSize, count, settings.partitions()), vectors);
  }

  private Result writeNothing(KeyColumn column, Destination output) {
    output.write(
        Tasks.distribute(cluster.spark(), List.of(0)).map(task -> new NoBatches()),
        new Shape(column, true, settings.kind()));
    output.commit();
    return new Result(0, 0, TaskTimes.NONE);
  }

  private record NoBatches() implements ResultBatches<Integer> {
    @Override
    public @Nullable ResultBatch next() {
      return null;
    }

    @Override
    public Integer finish() {
      return 0;
    }
  }

  /** All batches run as one Spark job, so that small ones fill the slots together. */
  private Result transform(
      Scan input, List<Batch> batches, @Nullable KeyColumn key, Destination output) {
    Fft fft = settings.fft();
    JavaRDD<Slice> slices =
        input.inPositionOrder(
            batches.stream().flatMap(batch -> batch.storedRanges(fft).stream()).toList());
    List<FftPlan> plans = batches.stream().map(Batch::plan).toList();
    long work = plans.stream().mapToLong(plan -> plan.rows() * plan.stages(fft).size()).sum();
    List<OutputBatches.Report> written;
    try (Progress progress = cluster.progress("fft", work)) {
      List<FftTask> tasks = batches.stream().map(batch -> task(input, batch, progress)).toList();
      Shape shape = new Shape(key, true, settings.kind());
      written =
          onOneDevice(tasks, slices, shape, output)
              .orElseGet(
                  () -> write(pipelines(tasks, slices, output.pointLayout()), shape, output));
    }
    if (settings.verify()) {
      Challenge.requireEqual(
          sum(written, part -> part.note().inputSum()),
          sum(written, OutputBatches.Report::outputSum));
    }
    output.commit();
    return new Result(
        plans.stream().mapToLong(FftPlan::vectors).sum(),
        plans.stream().mapToLong(FftPlan::rows).sum(),
        written.stream().map(part -> part.note().times()).reduce(TaskTimes.NONE, TaskTimes::plus));
  }

  /**
   * Runs the FFT on one device, or gives nothing if it must shuffle. It must for a result that is a
   * DataFrame, whose rows Spark may compute again after the device has let go of them.
   */
  private Optional<List<OutputBatches.Report>> onOneDevice(
      List<FftTask> tasks, JavaRDD<Slice> slices, Shape shape, Destination output) {
    FftPlan plan = tasks.get(0).plan();
    if (tasks.size() > 1
        || plan.tasksPerVector() == 1
        || !(output instanceof TableDestination)
        || plan.rows() > oneDeviceRows.getAsLong()) {
      return Optional.empty();
    }
    try (SharedHandle handle = new SharedHandle(cluster.spark())) {
      return Optional.of(
          output.write(new OneDevice(tasks.get(0), handle.broadcast()).run(slices), shape));
    } catch (DeviceUnusableException crowdedOut) {
      return Optional.empty();
    } finally {
      slices.rdd().cleanShuffleDependencies(false);
    }
  }

  /**
   * The most rows to transform on one device without a shuffle. That pays only for scalars on a
   * local GPU: with points the arithmetic costs more than the shuffle, and a CPU would use one
   * core.
   */
  private static long oneDeviceRows(Cluster cluster, FftSettings settings) {
    Placement placement = cluster.placement();
    return placement.local()
            && placement.device() == Device.GPU
            && settings.kind() instanceof ElementKind.Scalars
        ? placement.compute(backend -> OneDevice.mostRows(backend, settings.kind()))
        : 0;
  }

  private FftTask task(Scan input, Batch batch, Progress progress) {

    return new FftTask(
        cluster.placement(),
        sessions,
        settings.fft(),
        batch.plan(),
        batch.vectors(),
        input.elementSpec(settings.checkSubgroup()),
        settings.verify() ? Challenge.draw(settings.fft(), batch.plan().logSize()) : null,
        progress.rows());
  }

  /** Joins the pipelines of all plans. {@code slices} has each plan's partitions in turn. */
  private static JavaRDD<ResultBatches<OutputBatches.Report>> pipelines(
      List<FftTask> tasks, JavaRDD<Slice> slices, PointLayout layout) {
    List<JavaRDD<ResultBatches<OutputBatches.Report>>> pipelines = new ArrayList<>();
    int first = 0;
    for (FftTask task : tasks) {
      int end = first + task.plan().tasks();
      pipelines.add(Pipeline.of(task, partitions(slices, first, end), layout));
      first = end;
    }
    return pipelines.stream().reduce(JavaRDD::union).orElseThrow();
  }

  private static JavaRDD<Slice> partitions(JavaRDD<Slice> all, int first, int end) {
    Function1<Object, Object> wanted =
        (Function1<Object, Object> & Serializable)
            number -> (int) number >= first && (int) number < end;
    return PartitionPruningRDD.create(all.rdd(), wanted).toJavaRDD();
  }

  private static List<OutputBatches.Report> write(
      JavaRDD<ResultBatches<OutputBatches.Report>> stages, Shape shape, Destination output) {
    try {
      return output.write(stages, shape);
    } finally {
      // Delete the shuffle files now: each is a copy of the data, kept until a garbage collection.
      stages.rdd().cleanShuffleDependencies(false);
    }
  }

  private static Point sum(
      List<OutputBatches.Report> parts, Function<OutputBatches.Report, @Nullable Point> term) {
    return parts.stream()
        .map(part -> Objects.requireNonNull(term.apply(part)))
        .reduce(Point::add)
        .orElseThrow();
  }
}
