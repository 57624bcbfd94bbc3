package dev.zkspark.api;

import dev.zkspark.job.fk20.Fk20Job;
import dev.zkspark.job.kzg.CheckedSetup;
import dev.zkspark.job.kzg.KzgJob;
import dev.zkspark.storage.commit.Overlaps.Input;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.NamedScan;
import dev.zkspark.table.frame.FrameInput;
import dev.zkspark.table.frame.ResultRelation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * KZG commitments and proofs: those of Ethereum's blobs, and FK20 for polynomials of any size.
 * Blobs are on BLS12-381, whatever {@link ZkSpark#withCurve} says.
 *
 * <pre>{@code
 * try (KzgSetup setup = zk.proofs().setup("trusted_setup.txt")) {
 *   KzgOptions options = KzgOptions.emit(KzgColumn.COMMITMENT, KzgColumn.CELL_PROOFS).build();
 *   zk.proofs().kzg(setup, Table.parquet("blobs"), Output.parquet("proofs"), options);
 * }
 * }</pre>
 */
public final class Proofs {
  private final Jobs jobs;

  Proofs(Jobs jobs) {
    this.jobs = jobs;
  }

  /**
   * Reads a setup for blobs, in c-kzg's text form or as JSON, and checks all its points and that
   * its lists agree. The caller closes it.
   *
   * @param path a Hadoop URI
   * @throws InvalidInputException if it is no such setup
   */
  public KzgSetup setup(String path) {
    Arguments.nonEmpty("the setup's path", path);
    return new KzgSetup(Internals.translatingErrors(() -> CheckedSetup.read(jobs.cluster(), path)));
  }

  /**
   * Writes each row of a table, in order, with the emitted columns in place of its blob or cells.
   * Its other columns keep their types. If the options only verify, the rows are written whole.
   *
   * @throws VerificationException if a row fails a check
   * @throws InvalidInputException if any row lacks a valid blob, or another value that is needed
   * @throws InvalidOutputException also if a column has the name of one to be added
   */
  public KzgResult kzg(KzgSetup setup, Table blobs, Output out, KzgOptions options) {
    return write(setup, blobs, Objects.requireNonNull(out), null, options);
  }

  /**
   * As {@link #kzg(KzgSetup, Table, Output, KzgOptions)}, but bad rows go to {@code rejects}, with
   * all their columns and a {@code reason}.
   */
  public KzgResult kzg(
      KzgSetup setup, Table blobs, Output out, Output rejects, KzgOptions options) {
    return write(
        setup, blobs, Objects.requireNonNull(out), Objects.requireNonNull(rejects), options);
  }

  /**
   * Checks the rows of a table, and writes nothing. The options may not emit columns.
   *
   * @throws VerificationException if a row fails a check
   * @throws InvalidInputException if a row lacks a valid value to check
   */
  public KzgResult verify(KzgSetup setup, Table blobs, KzgOptions options) {
    return write(setup, blobs, null, null, options);
  }

  /** As {@link #verify(KzgSetup, Table, KzgOptions)}, but bad rows go to {@code rejects}. */
  public KzgResult verify(KzgSetup setup, Table blobs, Output rejects, KzgOptions options) {
    return write(setup, blobs, null, Objects.requireNonNull(rejects), options);
  }

  /**
   * As {@link #kzg(KzgSetup, Table, Output, KzgOptions)}, to a DataFrame. See {@link
   * KzgOptions.Builder#markRejects} for bad rows.
   *
   * <p>The input is evaluated once, with one task for each of its partitions. Parquet files are
   * read by Spark here, so the rows of several files may come in any order.
   */
  public FrameResult kzg(KzgSetup setup, Table blobs, KzgOptions options) {
    return blobJobs().with(blobs.readBySpark(), table -> keep(setup, table, options));
  }

  /**
   * All cell proofs of one polynomial for each value of the column {@code key}. With n coefficients
   * and cells of L, each gives 2n / L rows of that column, {@code index} and {@code point}. Row k
   * commits to the quotient by X^L - w^(kL), where w has order 2n.
   *
   * @param powers tau^i G1 by position, for at least i below n - L
   * @param polynomials with an index column; n is one power of two for all keys, of at most 2^22
   */
  public KeyedResult fk20(
      String key, Table powers, Table polynomials, Output out, Fk20Options options) {
    return prove(key, powers, polynomials, options, Sink.table(jobs, out, KeyedResult::new));
  }

  /** As {@link #fk20(String, Table, Table, Output, Fk20Options)}, to a DataFrame. */
  public FrameResult fk20(String key, Table powers, Table polynomials, Fk20Options options) {
    return prove(key, powers, polynomials, options, Sink.frame(jobs));
  }

  private FrameResult keep(KzgSetup setup, OpenTable blobs, KzgOptions options) {
    KzgJob job = new KzgJob(jobs.cluster(), options.settings, blobs.input(), options.markRejects);
    KzgJob.Kept result = jobs.cluster().countingPartitions("kzg", () -> job.keep(setup.checked()));
    long rows = result.rows().count();
    return new FrameResult(
        blobs.table().isParquet()
            ? ResultRelation.moved(result.frame(), jobs.requireSession())
            : result.frame(),
        rows,
        jobs.stats(Curve.BLS12_381, rows, result.times()),
        result.rows()::close);
  }

  private KzgResult write(
      KzgSetup setup,
      Table blobs,
      @Nullable Output out,
      @Nullable Output rejects,
      KzgOptions options) {
    if (options.markRejects) {
      throw new IllegalArgumentException(
          "markRejects is for a result that is a DataFrame; name a table for rejects");
    }
    if (out == null && !options.settings.products().isEmpty()) {
      throw new IllegalArgumentException("columns to emit need an output");
    }
    return blobJobs()
        .with(
            blobs.alsoReading(column -> true),
            table -> {
              KzgJob job =
                  new KzgJob(jobs.cluster(), options.settings, table.input(), rejects != null);
              List<Input> inputs = new ArrayList<>(Jobs.locations(List.of(table)));
              inputs.add(setup.checked().file());
              try (StagedOutput output = out == null ? null : jobs.prepare(out, inputs);
                  StagedOutput aside = jobs.prepareRejects(rejects, inputs, output)) {
                Supplier<KzgJob.Result> run = () -> job.write(setup.checked(), output, aside);
                // The job counts the rows of Parquet files itself.
                KzgJob.Result result =
                    table.input() instanceof FrameInput
                        ? jobs.cluster().countingPartitions("kzg", run)
                        : run.get();
                return new KzgResult(
                    result.rejected(),
                    result.unchecked(),
                    jobs.stats(Curve.BLS12_381, result.rows(), result.times()));
              }
            });
  }

  private Jobs blobJobs() {
    return jobs.choosing(CurveChoice.OPEN);
  }

  private <R> R prove(
      String key, Table powers, Table polynomials, Fk20Options options, Sink<R> sink) {
    if (polynomials.indexColumn() == null) {
      throw new IllegalArgumentException("polynomials need their index column");
    }
    // The tables are read as those of MSMs by key over shared points are.
    MsmOptions reading = MsmOptions.builder(Group.G1).reduceScalars(options.reduceScalars).build();
    return jobs.with(
        powers.holding("powers"),
        polynomials.holding("polynomials").alsoReading(key::equalsIgnoreCase),
        (points, scalars) ->
            sink.run(
                List.of(points, scalars),
                destination -> {
                  NamedScan coefficients = scalars.keyedScalars(reading, key, points);
                  Fk20Job.Result result =
                      new Fk20Job(jobs.cluster(), options.on(points.curve()))
                          .run(points.points(reading, scalars), coefficients, destination);
                  return new Sink.Outcome(
                      result.keys(), jobs.stats(points.curve(), result.rows(), result.times()));
                }));
  }
}
