package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.storage.commit.Overlaps.Input;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.OpenInput;
import dev.zkspark.table.frame.FrameDestination;
import dev.zkspark.table.frame.Frames;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.TableDestination;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * What every job needs around its own work: its inputs, its output and its statistics.
 *
 * @param session null if the caller gave only a context
 * @param choice what is known of the curve before a job's tables are open
 */
record Jobs(Cluster cluster, @Nullable SparkSession session, CurveChoice choice) {
  Jobs choosing(CurveChoice other) {
    return new Jobs(cluster, session, other);
  }

  /** The curve, for a job without inputs that could name one. */
  Curve curve() {
    return Internals.toPublic(choice.curve());
  }

  /** The session in whose catalogs a named table is looked up. */
  SparkSession catalogSession() {
    return session == null ? Frames.session(cluster.spark().sc()) : session;
  }

  /** Runs a job on a table that is open just so long, and translates its errors. */
  <R> R with(Table table, Function<OpenTable, R> job) {
    return Internals.translatingErrors(
        () -> {
          try (OpenInput input = table.open(this)) {
            CurveChoice narrowed = input.narrow(choice, table.valueColumns());
            R result = job.apply(new OpenTable(table, input, narrowed));
            input.confirm();
            return result;
          }
        });
  }

  /** The same for two tables, either of which may name the curve of both. */
  <R> R with(Table first, Table second, BiFunction<OpenTable, OpenTable, R> job) {
    return with(
        first,
        one ->
            choosing(one.choice())
                .with(
                    second,
                    other -> job.apply(new OpenTable(first, one.input(), other.choice()), other)));
  }

  StagedOutput prepare(Output out, List<Input> inputs) {
    return StagedOutput.prepareFolder(cluster.spark(), out.path, out.overwrite, inputs);
  }

  /**
   * Prepares the table of rejects, or gives null if the caller wants none. It may overlap neither
   * the inputs nor the job's output.
   */
  @Nullable StagedOutput prepareRejects(
      @Nullable Output rejects, List<Input> inputs, @Nullable StagedOutput output) {
    if (rejects == null) {
      return null;
    }
    List<Input> others = new ArrayList<>(inputs);
    if (output != null) {
      others.add(output.asInput());
    }
    return StagedOutput.prepareFolder(
        cluster.spark(), "--rejects", rejects.path, rejects.overwrite, others);
  }

  /** Runs a job whose result becomes a table. */
  <R> R toTable(Output out, List<OpenTable> inputs, Function<Destination, R> job) {
    try (StagedOutput output = prepare(out, locations(inputs))) {
      inputs.forEach(table -> output.confirmWith(table.input()::confirm));
      return job.apply(new TableDestination(output));
    }
  }

  /** What an output must keep clear of. */
  static List<Input> locations(List<OpenTable> tables) {
    return tables.stream()
        .map(OpenTable::input)
        .map(input -> new Input(input.path(), input.locations()))
        .toList();
  }

  /** Runs a job whose result becomes a DataFrame. */
  FrameResult toFrame(Function<Destination, JobStats> job) {
    FrameDestination destination = new FrameDestination(requireSession());
    try {
      JobStats stats = job.apply(destination);
      return new FrameResult(destination.frame(), destination.rows(), stats, destination::close);
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      destination.close();
      throw e;
    }
  }

  SparkSession requireSession() {
    if (session == null) {
      throw new IllegalStateException(
          "a DataFrame needs a session: give ZkSpark the SparkSession, not its context");
    }
    return session;
  }

  JobStats stats(Curve curve, long rows, TaskTimes times) {
    return new JobStats(
        curve,
        Internals.toPublic(cluster.placement().device()),
        rows,
        times,
        cluster.account(times));
  }
}
