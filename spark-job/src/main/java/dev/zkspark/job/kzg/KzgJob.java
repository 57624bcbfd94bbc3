package dev.zkspark.job.kzg;

import dev.zkspark.compute.Device;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.job.kzg.KzgTask.Plan;
import dev.zkspark.job.kzg.KzgTask.Written;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.OpenInput;
import dev.zkspark.table.frame.FrameInput;
import dev.zkspark.table.frame.KeptRows;
import dev.zkspark.table.frame.Producer;
import dev.zkspark.table.frame.ResultRelation;
import dev.zkspark.table.output.FrameParts;
import dev.zkspark.table.rows.RowSlices;
import dev.zkspark.table.rows.WholeRows;
import dev.zkspark.table.scan.ParquetTable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** The driver's side of a KZG job. Rows keep their order, and a DataFrame is evaluated once. */
public final class KzgJob {
  /** Bounds what a retry repeats, and the size of a part. */
  private static final long MOST_TASK_ROWS = 1 << 12;

  /** Counting a DataFrame's rows would evaluate it, so its tables assume seconds of work. */
  private static final long GPU_BLOBS_A_SLOT = 1 << 11;

  private static final long CPU_BLOBS_A_SLOT = 1 << 3;

  private final Cluster cluster;
  private final KzgSettings settings;
  private final OpenInput input;
  private final boolean keepsBadRows;
  private final List<WholeRows> slices;

  /**
   * The numbers of good and of rejected rows.
   *
   * @param unchecked the good rows whose recovered blob nothing could check
   */
  public record Result(long rows, long rejected, long unchecked, TaskTimes times)
      implements Serializable {
    static final Result NONE = new Result(0, 0, 0, TaskTimes.NONE);

    Result plus(Result other) {
      return new Result(
          rows + other.rows,
          rejected + other.rejected,
          unchecked + other.unchecked,
          times.plus(other.times));
    }
  }

  /** A DataFrame over rows that the executors keep, until the caller closes them. */
  public record Kept(Dataset<Row> frame, KeptRows rows, TaskTimes times) {}

  /**
   * Plans the job.
   *
   * @param keepsBadRows whether a bad row is marked or set aside, rather than ending the job
   * @throws BadInputException if a column that the job reads is missing, or of the wrong type
   * @throws OutputRefusedException if an input column has the name of one that the job adds
   */
  public KzgJob(Cluster cluster, KzgSettings settings, OpenInput input, boolean keepsBadRows) {
    this.cluster = cluster;
    this.settings = settings;
    this.input = input;
    this.keepsBadRows = keepsBadRows;
    if (input instanceof ParquetTable table) {
      long slots = cluster.slots();
      long waves = 1 + Math.max(0, table.rows() - 1) / (slots * MOST_TASK_ROWS);
      slices = RowSlices.of(table, 1 + Math.max(0, table.rows() - 1) / (slots * waves));
      // Other writers guess the type of a column that has no values, so it proves nothing.
      slices.forEach(slice -> check(ParquetBlobs.columnsOf(slice, settings), table.rows() > 0));
    } else {
      slices = List.of();
      check(FrameBlobs.columnsOf(input.path(), frame().schema(), settings), true);
    }
  }

  /** Writes the tables and commits them, the rejects first: the output never appears alone. */
  public Result write(
      CheckedSetup setup, @Nullable StagedOutput out, @Nullable StagedOutput rejects) {
    Plan plan = plan(setup, false);
    PartFiles good = out == null ? null : out.parts();
    PartFiles bad = rejects == null ? null : rejects.parts();
    List<Written> written =
        input instanceof ParquetTable table
            ? writeSlices(plan, table.rows(), good, bad)
            : writePartitions(plan, good, bad);
    Runnable commitRejects =
        () -> {
          if (rejects != null) {
            rejects.commit(parts(written, Result::rejected, Written::rejects));
          }
        };
    if (out != null) {
      out.confirmWith(input::confirm);
      out.commit(parts(written, Result::rows, Written::part), commitRejects);
    } else {
      input.confirm();
      commitRejects.run();
    }
    return total(written.stream().map(Written::counts).toList());
  }

  /** Keeps the result on the executors. The input must be a DataFrame. */
  public Kept keep(CheckedSetup setup) {
    Plan plan = plan(setup, true);
    StructType schema = frame().schema();
    StructType output = FrameBlobs.outputSchema(plan, schema);
    JavaRDD<Producer<Result>> producers =
        partitions()
            .mapPartitions(
                rows ->
                    List.<Producer<Result>>of(new FrameBlobs(plan, schema, rows, null)).iterator());
    List<Result> counts = new ArrayList<>();
    KeptRows kept = KeptRows.compute("the result", producers, 1, counts::add);
    int width = output.length();
    return new Kept(
        ResultRelation.frame(
            frame().sparkSession(), kept, 1, output, row -> FrameBlobs.unpack(row[0], width)),
        kept,
        total(counts).times());
  }

  /** Adds up the tasks' counts, and warns of blobs that may be wrong. */
  private Result total(List<Result> counts) {
    Result total = counts.stream().reduce(Result.NONE, Result::plus);
    if (total.unchecked() > 0) {
      cluster.say(
          ("%s blobs come from just 64 cells and have no '%s', so a damaged cell would"
                  + " have passed unseen")
              .formatted(total.unchecked(), settings.inputName(KzgRole.COMMITMENT)));
    }
    return total;
  }

  private void check(BlobColumns columns, boolean hasTypes) {
    columns.requireFreeNames(keepsBadRows);
    if (hasTypes) {
      columns.requireUsableTypes();
    }
  }

  private Plan plan(CheckedSetup setup, boolean toFrame) {
    long each = cluster.placement().device() == Device.GPU ? GPU_BLOBS_A_SLOT : CPU_BLOBS_A_SLOT;
    long blobs = input instanceof ParquetTable table ? table.rows() : each * cluster.slots();
    return new Plan(
        input.path(), settings, setup.tables(cluster, settings, blobs), toFrame, keepsBadRows);
  }

  private List<Written> writeSlices(
      Plan plan, long rows, @Nullable PartFiles out, @Nullable PartFiles bad) {
    try (Progress progress = cluster.progress("kzg", rows)) {
      LongAccumulator done = progress.rows();
      return Tasks.collect(
          "kzg",
          Tasks.distribute(cluster.spark(), slices),
          slice -> ParquetBlobs.write(plan, slice.next(), out, bad, done));
    }
  }

  private List<Written> writePartitions(
      Plan plan, @Nullable PartFiles out, @Nullable PartFiles rejects) {
    SparkSession session = frame().sparkSession();
    StructType schema = frame().schema();
    FrameParts good =
        out == null ? null : new FrameParts(session, out, FrameBlobs.outputSchema(plan, schema));
    StructType withReason = FrameBlobs.withReason(schema, settings);
    FrameParts bad = rejects == null ? null : new FrameParts(session, rejects, withReason);
    JavaRDD<InternalRow> all = partitions();
    // Even a table without rows has a part, for its schema.
    JavaRDD<InternalRow> some =
        all.getNumPartitions() == 0 ? cluster.spark().parallelize(List.of(), 1) : all;
    return Tasks.collect("kzg", some, rows -> FrameBlobs.write(plan, schema, rows, good, bad));
  }

  private Dataset<Row> frame() {
    return ((FrameInput) input).frame();
  }

  private JavaRDD<InternalRow> partitions() {
    return frame().queryExecution().toRdd().toJavaRDD();
  }

  /** The parts that have rows, or else just the first, so that the table has a schema. */
  private static List<Part> parts(
      List<Written> all, ToLongFunction<Result> rows, Function<Written, @Nullable Part> part) {
    List<Written> some = all.stream().filter(each -> rows.applyAsLong(each.counts()) > 0).toList();
    return (some.isEmpty() ? all.subList(0, 1) : some)
        .stream().map(part).map(Objects::requireNonNull).toList();
  }
}
