package dev.zkspark.job.msm;

import static dev.zkspark.vector.Counts.ceilDiv;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.SharedHandle;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.table.KeyColumn;
import dev.zkspark.table.NamedScan;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The driver's side of a job that computes one MSM for each key. An MSM is the sum of its parts, so
 * tasks read rows in storage order, and only their partial sums are shuffled.
 */
public final class KeyedMsmJob {
  private final Cluster cluster;
  private final MsmSettings settings;
  private final int maxBasesInPass;

  /** The number of sums written, and of the rows that went into them. */
  public record Result(long keys, long rows, TaskTimes times) {}

  /** Creates the job without running it. */
  public KeyedMsmJob(Cluster cluster, MsmSettings settings) {
    this(cluster, settings, Integer.MAX_VALUE);
  }

  /** Creates a job that loads at most {@code maxBasesInPass} shared points in each pass. */
  KeyedMsmJob(Cluster cluster, MsmSettings settings, int maxBasesInPass) {
    this.cluster = cluster;
    this.settings = settings;
    this.maxBasesInPass = maxBasesInPass;
  }

  /** Runs the MSMs of a table whose rows each hold a key, a point and a scalar. */
  public Result run(Scan terms, Destination output) {
    OwnPointsWork work =
        new OwnPointsWork(
            cluster.placement(),
            terms.pointSpec(settings.checkSubgroup()),
            settings.reduceScalars());
    try (Partials partials = new Partials(cluster, terms)) {
      partials.addPass("msm", slices(terms), work);
      return write(partials, terms.keyColumn(), output, terms.rows(), TaskTimes.NONE);
    }
  }

  /** Runs MSMs that share {@code points}. Each row of scalars has a key and an index. */
  public Result run(NamedScan points, NamedScan scalars, Destination output) {
    return overShared(
        points.rows(),
        scalars,
        output,
        (partials, slices, census) -> {
          int room = Math.max(1, Math.min(maxBasesInPass, cluster.maxBases(settings.group())));
          int passes = (int) Math.max(1, ceilDiv(census.longest(), room));
          PointSpec spec = points.scan().pointSpec(settings.checkSubgroup());
          for (RowRange positions : new RowRange(0, census.longest()).split(passes)) {
            BasesReader reader =
                new BasesReader(
                    points.path(), spec, points.indexed(), positions, census.fullLengthMsms());
            try (SharedHandle handle = new SharedHandle(cluster.spark())) {
              addPass(partials, slices, points, reader, handle);
            }
          }
        });
  }

  /** Runs MSMs that share cached points, which an earlier job may have left in the back ends. */
  public Result run(CachedPoints points, NamedScan scalars, Destination output) {
    if (!points.fit()) {
      return run(points.source(), scalars, output);
    }
    return overShared(
        points.size(),
        scalars,
        output,
        (partials, slices, census) ->
            addPass(
                partials,
                slices,
                points.source(),
                points.reader(census.fullLengthMsms()),
                points.handle()));
  }

  /** Adds passes that cover all the points that the scalars need. */
  private interface Passes {
    void add(Partials partials, JavaRDD<Slice> scalars, KeyCensus census);
  }

  private Result overShared(long points, NamedScan scalars, Destination output, Passes passes) {
    JavaRDD<Slice> slices = slices(scalars.scan());
    KeyCensus census = KeyCensus.take(cluster, scalars, slices, points, settings.alignment());
    try (Partials partials = new Partials(cluster, scalars.scan())) {
      passes.add(partials, slices, census);
      return write(partials, scalars.scan().keyColumn(), output, census.pairs(), census.times());
    }
  }

  private JavaRDD<Slice> slices(Scan table) {
    int groups =
        MsmPlan.baseGroups(
            table.rows(), cluster.placement().device(), cluster.slots(), settings.overrides());
    return table.inStorageOrder(new RowRange(0, table.rows()).split(groups));
  }

  private void addPass(
      Partials partials,
      JavaRDD<Slice> scalars,
      NamedScan points,
      BasesReader reader,
      SharedHandle handle) {
    int tasks = scalars.getNumPartitions();
    JavaRDD<Slice> bases =
        points.indexed()
            ? points
                .scan()
                .inStorageOrder(Collections.nCopies(tasks, new RowRange(0, points.rows())))
            : points.scan().inPositionOrder(Collections.nCopies(tasks, reader.positions()));
    partials.addPass(
        "msm",
        scalars.zip(bases).map(pair -> pair),
        new SharedPointsWork(
            cluster.placement(),
            reader,
            handle.broadcast(),
            settings.alignment().scalarsFrom(),
            settings.reduceScalars()));
  }

  private Result write(
      Partials partials, KeyColumn column, Destination output, long rows, TaskTimes earlier) {
    Sums sums = new Sums(settings.group(), column);
    List<Written> written =
        output.write(
            partials.reduceAndSort(sums::add).mapPartitions(sums::batches),
            new Shape(column, false, new ElementKind.Points(settings.group())));
    output.commit();
    return new Result(
        written.stream().mapToLong(Written::keys).sum(),
        rows,
        written.stream()
            .map(Written::times)
            .reduce(earlier.plus(partials.times()), TaskTimes::plus));
  }

  private record Written(long keys, TaskTimes times) implements Serializable {}

  private record Sums(Group group, KeyColumn column) implements Serializable {
    byte[] add(byte[] left, byte[] right) {
      return point(left).add(point(right)).toJacobian();
    }

    Iterator<ResultBatches<Written>> batches(Iterator<Tuple2<String, byte[]>> sums) {
      TaskClock clock = new TaskClock();
      ResultBatches<Written> batches =
          new ResultBatches<>() {
            private long keys;

            @Override
            public @Nullable ResultBatch next() {
              if (!sums.hasNext()) {
                return null;
              }
              Tuple2<String, byte[]> sum = sums.next();
              keys++;
              return new ResultBatch(
                  ShuffleKeys.decode(column, sum._1()),
                  0,
                  ByteBuffer.wrap(point(sum._2()).toUncompressed()));
            }

            @Override
            public Written finish() {
              clock.didWrite();
              return new Written(keys, clock.times());
            }
          };
      return List.of(batches).iterator();
    }

    private Point point(byte[] jacobian) {
      return WindowSums.requireOnCurve(
          Point.fromJacobianUnchecked(group, ByteBuffer.wrap(jacobian), 0));
    }
  }
}
