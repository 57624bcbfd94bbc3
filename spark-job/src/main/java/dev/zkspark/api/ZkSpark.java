package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.DeviceChoice;
import dev.zkspark.fft.FftJob;
import dev.zkspark.generate.GenerateJob;
import dev.zkspark.msm.KeyedMsmJob;
import dev.zkspark.msm.MsmJob;
import dev.zkspark.table.Columns;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.LoggerFactory;

/**
 * Runs jobs on the caller's Spark context, which it never stops. It is safe to share between
 * threads.
 *
 * <pre>{@code
 * ZkSpark zk = ZkSpark.on(spark.sparkContext());
 * String sum = zk.msm(Table.parquet("terms"), MsmOptions.of(Group.G1)).hex();
 * }</pre>
 *
 * <p>Every job may throw {@link InvalidInputException}, {@link InvalidOutputException} or {@link
 * UnusableClusterException}.
 */
public final class ZkSpark {
  private final Cluster cluster;
  private final Jobs jobs;

  private ZkSpark(Cluster cluster) {
    this.cluster = cluster;
    jobs = new Jobs(cluster);
  }

  /** With the default settings. */
  public static ZkSpark on(SparkContext spark) {
    return builder(spark).build();
  }

  /** Starts from the default settings. */
  public static Builder builder(SparkContext spark) {
    return new Builder(spark);
  }

  /** The sum of scalar times point over all rows of one table. No rows give infinity. */
  public MsmResult msm(Table terms, MsmOptions options) {
    options.requireOneTable();
    return sum(options, job -> job.run(jobs.open(terms).terms(options, Columns.NONE)));
  }

  /** The sum of scalar times point, where rows of the two tables pair by position. */
  public MsmResult msm(Table points, Table scalars, MsmOptions options) {
    return sum(
        options,
        job -> {
          OpenTable pointTable = jobs.open(points);
          OpenTable scalarTable = jobs.open(scalars);
          return job.run(
              pointTable.points(options, scalarTable), scalarTable.scalars(options, pointTable));
        });
  }

  /**
   * One MSM for each value of the integer or text column {@code key}. The output has that column
   * and {@code point}, in the order of the keys.
   */
  public KeyedResult msmBy(String key, Table terms, Output out, MsmOptions options) {
    options.requireOneTable();
    return sumByKey(
        () -> {
          OpenTable table = jobs.open(terms);
          try (dev.zkspark.table.output.Output output = jobs.prepare(out, List.of(table.files()))) {
            return new KeyedMsmJob(cluster, options.settings)
                .run(table.terms(options, Columns.NONE.withKey(key)), output);
          }
        });
  }

  /**
   * One MSM for each value of the scalars' column {@code key}, all over the same points. The
   * scalars need an index column, which counts from 0 within each key.
   */
  public KeyedResult msmBy(
      String key, Table points, Table scalars, Output out, MsmOptions options) {
    if (scalars.indexColumn() == null) {
      throw new IllegalArgumentException("scalars that share points need their index column");
    }
    return sumByKey(
        () -> {
          OpenTable pointTable = jobs.open(points);
          OpenTable scalarTable = jobs.open(scalars);
          try (dev.zkspark.table.output.Output output =
              jobs.prepare(out, List.of(pointTable.files(), scalarTable.files()))) {
            return new KeyedMsmJob(cluster, options.settings)
                .run(
                    pointTable.points(options, scalarTable),
                    scalarTable.keyedScalars(options, key, pointTable),
                    output);
          }
        });
  }

  /** Writes the FFT of a table's rows, taken by position, as {@code index} and the element. */
  public FftResult fft(Table input, Output out, FftOptions options) {
    return transform(
        input,
        out,
        (table, output) -> {
          FftJob.Result result =
              new FftJob(cluster, options.settings)
                  .run(input.path(), table.elements(options), output);
          return new FftResult(result.rows(), jobs.stats(table.files().rows(), result.times()));
        });
  }

  /**
   * One FFT for each value of the integer or text column {@code key}, which the output has too. The
   * input needs an index column, which counts from 0 within each key. Keys may differ in size.
   */
  public KeyedResult fftBy(String key, Table input, Output out, FftOptions options) {
    String index = input.indexColumn();
    if (index == null) {
      throw new IllegalArgumentException("FFTs by key need the table's index column");
    }
    Columns positions = Columns.NONE.withKey(key).withIndex(index);
    return transform(
        input,
        out,
        (table, output) -> {
          FftJob.Result result =
              new FftJob(cluster, options.settings)
                  .runByKey(input.path(), table.elements(options, positions), output);
          return new KeyedResult(
              result.vectors(), jobs.stats(table.files().rows(), result.times()));
        });
  }

  /**
   * Writes a table of distinct points and random scalars, which depend on {@code seed} alone and so
   * are no secrets.
   *
   * @return the table's MSM, computed from the logarithms of its points
   */
  public MsmResult generate(Group group, long rows, long seed, Output out) {
    Arguments.between("the number of rows", rows, 0, GenerateJob.MAX_ROWS);
    return Internals.translatingErrors(
        () -> {
          try (dev.zkspark.table.output.Output output = jobs.prepare(out, List.of())) {
            GenerateJob.Result result =
                GenerateJob.run(cluster, Internals.of(group), rows, seed, output);
            return new MsmResult(result.sum(), jobs.stats(rows, result.times()));
          }
        });
  }

  /** KZG commitments and proofs. */
  public Proofs proofs() {
    return new Proofs(jobs);
  }

  /** Other tools' files, to and from tables. */
  public Formats formats() {
    return new Formats(jobs);
  }

  /** The preparation of setup ceremonies for their second phase. */
  public Ceremonies ceremonies() {
    return new Ceremonies(jobs);
  }

  private MsmResult sum(MsmOptions options, Function<MsmJob, MsmJob.Result> run) {
    MsmJob.Result result =
        Internals.translatingErrors(() -> run.apply(new MsmJob(cluster, options.settings)));
    return new MsmResult(result.sum(), jobs.stats(result.rows(), result.times()));
  }

  private KeyedResult sumByKey(Supplier<KeyedMsmJob.Result> run) {
    KeyedMsmJob.Result result = Internals.translatingErrors(run);
    return new KeyedResult(result.keys(), jobs.stats(result.rows(), result.times()));
  }

  private <R> R transform(
      Table input, Output out, BiFunction<OpenTable, dev.zkspark.table.output.Output, R> job) {
    return Internals.translatingErrors(
        () -> {
          OpenTable table = jobs.open(input);
          try (dev.zkspark.table.output.Output output = jobs.prepare(out, List.of(table.files()))) {
            return job.apply(table, output);
          }
        });
  }

  /** The settings that all jobs share. */
  public static final class Builder {
    private final SparkContext spark;
    private DeviceChoice device = DeviceChoice.AUTO;
    private OptionalLong gpuMemory = OptionalLong.empty();
    private Consumer<String> messages = LoggerFactory.getLogger(ZkSpark.class)::warn;

    private Builder(SparkContext spark) {
      this.spark = Objects.requireNonNull(spark);
    }

    /**
     * Demands a kind of device. Without this, tasks use the GPU that Spark assigns them, or in
     * local mode the first one; and if there is none, the CPU.
     */
    public Builder device(Device device) {
      this.device =
          switch (device) {
            case CPU -> DeviceChoice.CPU;
            case GPU -> DeviceChoice.GPU;
          };
      return this;
    }

    /** Caps the GPU memory of each executor. Larger work is split to fit. */
    public Builder gpuMemory(long bytes) {
      Arguments.atLeast("the GPU memory in bytes", bytes, 1);
      this.gpuMemory = OptionalLong.of(bytes);
      return this;
    }

    /** Takes warnings and progress, a line at a time and on any thread, in place of the log. */
    public Builder messages(Consumer<String> messages) {
      this.messages = Objects.requireNonNull(messages);
      return this;
    }

    /**
     * An instance with the settings so far.
     *
     * @throws UnusableClusterException if Spark's settings cannot work
     */
    public ZkSpark build() {
      JavaSparkContext context = JavaSparkContext.fromSparkContext(spark);
      return Internals.translatingErrors(
          () -> new ZkSpark(new Cluster(context, device, gpuMemory, messages)));
    }
  }
}
