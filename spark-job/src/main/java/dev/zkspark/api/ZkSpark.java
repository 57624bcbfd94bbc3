package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.DeviceChoice;
import dev.zkspark.executor.ProgressView;
import dev.zkspark.job.generate.GenerateJob;
import dev.zkspark.job.msm.CachedPoints;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Runs jobs on the caller's Spark session or context, which it never stops. It is safe to share
 * between threads.
 *
 * <pre>{@code
 * ZkSpark zk = ZkSpark.on(spark);
 * String sum = zk.msm(Table.parquet("terms"), MsmOptions.of(Group.G1)).hex();
 * }</pre>
 *
 * <p>Every job may throw {@link InvalidInputException}, {@link InvalidOutputException} or {@link
 * UnusableClusterException}.
 */
public final class ZkSpark {
  private final Jobs jobs;
  private final Set<CachedPoints> openBases;

  private ZkSpark(Jobs jobs, Set<CachedPoints> openBases) {
    this.openBases = openBases;
    this.jobs = jobs;
  }

  /** With the default settings. Results that are DataFrames belong to this session. */
  public static ZkSpark on(SparkSession spark) {
    return builder(spark).build();
  }

  /** With the default settings, for an application that wants no results as DataFrames. */
  public static ZkSpark on(SparkContext spark) {
    return builder(spark).build();
  }

  /** Starts from the default settings. Results that are DataFrames belong to this session. */
  public static Builder builder(SparkSession spark) {
    return new Builder(spark.sparkContext(), spark);
  }

  /** Starts from the default settings, for an application that wants no results as DataFrames. */
  public static Builder builder(SparkContext spark) {
    return new Builder(spark, null);
  }

  /**
   * A copy of this instance whose jobs are on {@code curve}. An input that names another curve is
   * then invalid.
   *
   * <p>Without this, a job takes the curve that its inputs name, and else BLS12-381. Tables and
   * DataFrames from zkspark name theirs, as do cached bases and the files of snarkjs.
   */
  public ZkSpark withCurve(Curve curve) {
    return new ZkSpark(jobs.choosing(CurveChoice.of(Internals.of(curve))), openBases);
  }

  /** The sum of scalar times point over all rows of one table. No rows give infinity. */
  public MsmResult msm(Table terms, MsmOptions options) {
    return new Msms(jobs, options).one(terms);
  }

  /** The sum of scalar times point, where rows of the two tables pair by position. */
  public MsmResult msm(Table points, Table scalars, MsmOptions options) {
    return new Msms(jobs, options).one(points, scalars);
  }

  /** As {@link #msm(Table, Table, MsmOptions)}, over cached points. */
  public MsmResult msm(CachedBases points, Table scalars, MsmOptions options) {
    return new Msms(jobs, options).one(points, scalars);
  }

  /**
   * One MSM for each value of the integer or text column {@code key}. The output has that column
   * and {@code point}, in the order of the keys.
   */
  public KeyedResult msmBy(String key, Table terms, Output out, MsmOptions options) {
    return new Msms(jobs, options).byKey(key, terms, Sink.table(jobs, out, KeyedResult::new));
  }

  /** As {@link #msmBy(String, Table, Output, MsmOptions)}, to a DataFrame. */
  public FrameResult msmBy(String key, Table terms, MsmOptions options) {
    return new Msms(jobs, options).byKey(key, terms, Sink.frame(jobs));
  }

  /**
   * One MSM for each value of the scalars' column {@code key}, all over the same points. The
   * scalars need an index column, which counts from 0 within each key.
   */
  public KeyedResult msmBy(
      String key, Table points, Table scalars, Output out, MsmOptions options) {
    return new Msms(jobs, options)
        .byKey(key, points, scalars, Sink.table(jobs, out, KeyedResult::new));
  }

  /** As {@link #msmBy(String, Table, Table, Output, MsmOptions)}, to a DataFrame. */
  public FrameResult msmBy(String key, Table points, Table scalars, MsmOptions options) {
    return new Msms(jobs, options).byKey(key, points, scalars, Sink.frame(jobs));
  }

  /** As {@link #msmBy(String, Table, Table, Output, MsmOptions)}, over cached points. */
  public KeyedResult msmBy(
      String key, CachedBases points, Table scalars, Output out, MsmOptions options) {
    return new Msms(jobs, options)
        .byKey(key, points, scalars, Sink.table(jobs, out, KeyedResult::new));
  }

  /** As {@link #msmBy(String, Table, Table, MsmOptions)}, over cached points. */
  public FrameResult msmBy(String key, CachedBases points, Table scalars, MsmOptions options) {
    return new Msms(jobs, options).byKey(key, points, scalars, Sink.frame(jobs));
  }

  /**
   * Reads and checks points once, for many MSMs. Of the options, the group and the check apply to
   * the points; later calls must give the same group and curve, and no stricter check.
   */
  public CachedBases cacheBases(Table points, MsmOptions options) {
    return new Msms(jobs, options).cache(points, openBases);
  }

  /** Writes the FFT of a table's rows, taken by position, as {@code index} and the element. */
  public FftResult fft(Table input, Output out, FftOptions options) {
    return new Ffts(jobs, options).one(input, Sink.table(jobs, out, FftResult::new));
  }

  /** As {@link #fft(Table, Output, FftOptions)}, to a DataFrame. */
  public FrameResult fft(Table input, FftOptions options) {
    return new Ffts(jobs, options).one(input, Sink.frame(jobs));
  }

  /**
   * One FFT for each value of the integer or text column {@code key}, which the output has too. The
   * input needs an index column, which counts from 0 within each key. Keys may differ in size.
   */
  public KeyedResult fftBy(String key, Table input, Output out, FftOptions options) {
    return new Ffts(jobs, options).byKey(key, input, Sink.table(jobs, out, KeyedResult::new));
  }

  /** As {@link #fftBy(String, Table, Output, FftOptions)}, to a DataFrame. */
  public FrameResult fftBy(String key, Table input, FftOptions options) {
    return new Ffts(jobs, options).byKey(key, input, Sink.frame(jobs));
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
          try (StagedOutput output = jobs.prepare(out, List.of())) {
            GenerateJob.Result result =
                GenerateJob.run(
                    jobs.cluster(), Internals.of(group, jobs.curve()), rows, seed, output);
            return new MsmResult(result.sum(), jobs.stats(jobs.curve(), rows, result.times()));
          }
        });
  }

  /** KZG commitments and proofs. */
  public Proofs proofs() {
    return new Proofs(jobs);
  }

  /** Groth16 keys and proofs. */
  public Groth16 groth16() {
    return new Groth16(jobs);
  }

  /** Other tools' files, to and from tables. */
  public Formats formats() {
    return new Formats(jobs);
  }

  /** Setup ceremonies: contributions, their verification, and the preparation of phase 2. */
  public Ceremonies ceremonies() {
    return new Ceremonies(jobs);
  }

  /** The settings that all jobs share. */
  public static final class Builder {
    private final SparkContext spark;
    private final @Nullable SparkSession session;
    private DeviceChoice device = DeviceChoice.AUTO;
    private OptionalLong gpuMemory = OptionalLong.empty();
    private Consumer<String> messages = LoggerFactory.getLogger(ZkSpark.class)::warn;
    private @Nullable ObjDoubleConsumer<String> progress;

    private Builder(SparkContext spark, @Nullable SparkSession session) {
      this.spark = Objects.requireNonNull(spark);
      this.session = session;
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
     * Takes the name of the running work and the share of it that is done, from 0 to 1, in place of
     * the messages that say so. It is called about once a second, on any thread.
     */
    public Builder progress(ObjDoubleConsumer<String> progress) {
      this.progress = Objects.requireNonNull(progress);
      return this;
    }

    /**
     * An instance with the settings so far.
     *
     * @throws UnusableClusterException if Spark's settings cannot work
     */
    public ZkSpark build() {
      JavaSparkContext context = JavaSparkContext.fromSparkContext(spark);
      ProgressView view =
          progress == null ? ProgressView.ofLines(messages) : ProgressView.ofShares(progress);
      return Internals.translatingErrors(
          () ->
              new ZkSpark(
                  new Jobs(
                      new Cluster(context, device, gpuMemory, messages, view),
                      session,
                      CurveChoice.OPEN),
                  ConcurrentHashMap.newKeySet()));
    }
  }
}
