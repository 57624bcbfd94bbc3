package dev.zkspark.job.fk20;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.SharedHandle;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.protocol.Fk20;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.KeyCounts;
import dev.zkspark.table.KeyLayout;
import dev.zkspark.table.NamedScan;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/** The driver's side of an FK20 job. Each task proves whole polynomials, in key order. */
public final class Fk20Job {
  /** Bounds what a retry repeats, and the size of a part. */
  private static final long MOST_TASK_ROWS = 1 << 24;

  private final Cluster cluster;
  private final Fk20Settings settings;

  /** How many polynomials were proved ({@code keys}), and their coefficients ({@code rows}). */
  public record Result(long keys, long rows, TaskTimes times) {}

  /** Creates the job without running it. */
  public Fk20Job(Cluster cluster, Fk20Settings settings) {
    this.cluster = cluster;
    this.settings = settings;
  }

  /** Proves all cells and commits the output. {@code polynomials} has keys and indexes. */
  public Result run(NamedScan powers, NamedScan polynomials, Destination output) {
    Scan coefficients = polynomials.scan();
    Shape shape =
        new Shape(coefficients.keyColumn(), true, new ElementKind.Points(settings.curve().g1()));
    coefficients.keyColumn().requireOtherThan("index");
    KeyLayout keys =
        new KeyLayout(
            List.copyOf(
                KeyCounts.of(coefficients, polynomials.path(), cluster.slots()).entrySet()));
    // Without keys, one task writes just the schema, and needs no powers.
    Fk20 fk20 =
        keys.keys() == 0
            ? new Fk20(settings.curve(), 0, 0, settings.rootBase())
            : instanceFor(keys, polynomials.path());
    requirePowers(powers, fk20);
    List<RowRange> ranges = ranges(keys.keys(), fk20.size());
    Broadcast<KeyLayout> layout = cluster.spark().broadcast(keys);
    try (SharedHandle shared = new SharedHandle(cluster.spark());
        Progress progress = cluster.progress("fk20", keys.keys())) {
      Fk20Task task =
          new Fk20Task(
              cluster.placement(),
              builder(fk20, powers.scan(), keys.keys()),
              settings.reduceScalars(),
              shared.broadcast(),
              layout,
              progress.rows());
      // Any task may be the first on its executor, and so have to read the powers.
      List<RowRange> allPowers =
          Collections.nCopies(ranges.size(), new RowRange(0, fk20.powersNeeded()));
      JavaRDD<ResultBatches<TaskTimes>> proofs =
          coefficients
              .laidOut(layout)
              .inPositionOrder(ranges)
              .zip(powers.scan().inPositionOrder(allPowers))
              .map(slices -> task.start(slices._1(), slices._2()));
      TaskTimes times =
          output.write(proofs, shape).stream().reduce(TaskTimes.NONE, TaskTimes::plus);
      output.commit();
      return new Result(keys.keys(), coefficients.rows(), times);
    } finally {
      layout.unpersist();
    }
  }

  /** The positions of each task's coefficients. */
  private List<RowRange> ranges(long keys, int size) {
    int slots = cluster.slots();
    long waves = 1 + (keys * size - 1) / (slots * MOST_TASK_ROWS);
    return new RowRange(0, keys)
        .split((int) Math.max(1, Math.min(keys, slots * waves))).stream()
            .map(own -> new RowRange(own.start() * size, own.end() * size))
            .toList();
  }

  private TableBuilder builder(Fk20 fk20, Scan powers, long keys) {
    long expected = Math.max(1, keys * cluster.placement().taskSlots() / cluster.slots());
    return new TableBuilder(fk20, powers.pointSpec(settings.checkSubgroup()), expected);
  }

  private Fk20 instanceFor(KeyLayout layout, String path) {
    long size = layout.rows(0);
    String first = "key " + layout.key(0) + " has " + size + " coefficients";
    for (int place = 1; place < layout.keys(); place++) {
      if (layout.rows(place) != size) {
        throw refusal(
            path,
            first + ", but key " + layout.key(place) + " has " + layout.rows(place),
            "pad all polynomials with zeros to one power of two");
      }
    }
    int logSize = Long.numberOfTrailingZeros(size);
    if (Long.bitCount(size) != 1) {
      throw refusal(path, first + ", which is no power of two", "pad them with zeros");
    }
    if (logSize > Fk20.MAX_LOG_SIZE) {
      throw refusal(path, first + ", but the limit is 2^" + Fk20.MAX_LOG_SIZE, "check --by");
    }
    if (logSize < settings.logCellSize()) {
      throw refusal(path, first + ", which is less than one cell", "lower --cell-size");
    }
    return new Fk20(settings.curve(), logSize, settings.logCellSize(), settings.rootBase());
  }

  private static void requirePowers(NamedScan powers, Fk20 fk20) {
    if (powers.scan().rows() < fk20.powersNeeded()) {
      throw refusal(
          powers.path(),
          "the table has %s powers, but %s coefficients in cells of %s need %s"
              .formatted(powers.scan().rows(), fk20.size(), fk20.cellSize(), fk20.powersNeeded()),
          "use a larger setup");
    }
  }

  private static BadInputException refusal(String path, String cause, String hint) {
    return new BadInputException(BadInput.inFile(path, cause).withHint(hint));
  }
}
