package dev.zkspark.job.prove;

import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.spark.NotVerifiedException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side of a job that proves witnesses under one key.
 *
 * @param diagnosis null if the user did not give the circuit
 */
public record ProveJob(OpenKey open, @Nullable Diagnosis diagnosis) {
  /** Bounds what a retry repeats. */
  private static final int MOST_IN_GROUP = 1 << 10;

  /** Bounds the public signals that a group's proofs hold in memory. */
  private static final int MOST_GROUP_SIGNALS = 1 << 18;

  /**
   * A shard's task sends the driver sums for every witness of a group, so such groups are smaller.
   */
  private static final int MOST_IN_SPREAD_GROUP = 1 << 6;

  /** The numbers of witnesses proved and rejected. */
  public record Result(long proved, long rejected, TaskTimes times) {}

  /**
   * The outcomes of a group of witnesses.
   *
   * @param part has the proofs if the job writes a table. Otherwise they are in {@code kept}.
   */
  private record Batch(
      @Nullable Part part,
      List<Outcome.Proved> kept,
      List<Outcome.Rejected> rejected,
      TaskTimes times)
      implements Serializable {
    static Batch of(Timed<List<Outcome>> outcomes, @Nullable PartFiles table, int number) {
      List<Outcome.Proved> proved = only(Outcome.Proved.class, outcomes.value());
      return new Batch(
          table == null ? null : ProofTable.proofs(table, number, proved),
          table == null ? proved : List.of(),
          only(Outcome.Rejected.class, outcomes.value()),
          outcomes.times());
    }

    private static <T> List<T> only(Class<T> kind, List<Outcome> outcomes) {
      return outcomes.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
  }

  private record Task(
      ShardTask shard,
      List<Witness> witnesses,
      @Nullable PartFiles table,
      boolean goesOn,
      LongAccumulator progress)
      implements Serializable {}

  /**
   * Proves one witness.
   *
   * @throws BadInputException if it has no proof
   */
  public Timed<Outcome.Proved> one(Witness witness) {
    // A witness of the wrong shape is refused before the key is loaded.
    witness.values(open.key());
    Batch group = run(List.of(witness), null, false).get(0);
    return new Timed<>(group.kept().get(0), group.times());
  }

  /** Writes the tables and commits them. Without {@code rejects}, a bad witness ends the job. */
  public Result all(List<Witness> witnesses, StagedOutput out, @Nullable StagedOutput rejects) {
    List<Batch> groups = run(witnesses, out.parts(), rejects != null);
    List<Outcome.Rejected> rejected =
        explained(groups.stream().flatMap(group -> group.rejected().stream()).toList());
    out.commit(
        groups.stream().map(group -> Objects.requireNonNull(group.part())).toList(),
        () -> {
          if (rejects != null) {
            rejects.commit(List.of(ProofTable.rejects(rejects.parts(), rejected)));
          }
        });
    return new Result(
        witnesses.size() - rejected.size(),
        rejected.size(),
        groups.stream().map(Batch::times).reduce(TaskTimes.NONE, TaskTimes::plus));
  }

  private List<Batch> run(List<Witness> witnesses, @Nullable PartFiles table, boolean goesOn) {
    ProofPlan plan = ProofPlan.of(open.key(), open.devices(), witnesses.size());
    SortedMap<Integer, Batch> groups = new TreeMap<>();
    ObjIntConsumer<Batch> sink =
        (group, number) -> {
          groups.put(number, group);
          if (!goesOn && !group.rejected().isEmpty()) {
            throw group.rejected().get(0).exception();
          }
        };
    try (Progress progress =
        open.cluster().progress("prove", (long) witnesses.size() * plan.all().size())) {
      if (plan.isWhole()) {
        ShardTask shard = open.tasks(plan, plan.shards(), witnesses.size()).get(0);
        List<Task> tasks =
            split(witnesses, open.cluster().slots(), MOST_IN_GROUP).stream()
                .map(group -> new Task(shard, group, table, goesOn, progress.rows()))
                .toList();
        Tasks.run(
            "prove",
            Tasks.distribute(
                open.cluster().spark(),
                tasks,
                task -> tasks.size() == 1 ? open.homes().get(shard.shard()) : null),
            task -> prove(task.next()),
            sink);
        Objects.requireNonNull(groups.get(0))
            .times()
            .sites()
            .forEach(site -> open.homes().put(shard.shard(), site));
      } else {
        SpreadProofs spread = new SpreadProofs(open, plan, witnesses.size(), progress.rows());
        split(witnesses, 1, MOST_IN_SPREAD_GROUP)
            .forEach(
                group ->
                    sink.accept(
                        Batch.of(spread.prove(group), table, groups.size()), groups.size()));
      }
    } catch (NotVerifiedException unsatisfied) {
      // The other tasks have been cancelled by now, so the diagnosis has the cluster to itself.
      throw explained(
              groups.values().stream()
                  .flatMap(group -> group.rejected().stream())
                  .limit(1)
                  .toList())
          .get(0)
          .exception();
    }
    open.file().storage().confirmCopies();
    witnesses.get(0).file().storage().confirmCopies();
    return List.copyOf(groups.values());
  }

  private List<ArrayList<Witness>> split(List<Witness> witnesses, int slots, int mostEach) {
    long most = Math.max(1, Math.min(mostEach, MOST_GROUP_SIGNALS / (open.key().publics() + 1)));
    return RowRange.split(
        witnesses,
        (int) Math.max(Math.min(slots, witnesses.size()), (witnesses.size() + most - 1) / most));
  }

  private List<Outcome.Rejected> explained(List<Outcome.Rejected> rejected) {
    return diagnosis == null
        ? rejected
        : diagnosis.explain(open.cluster(), open.key(), open.devices().taskRoom(), rejected);
  }

  private static Batch prove(Task task) {
    TaskClock clock = new TaskClock();
    List<Outcome> outcomes = new ArrayList<>();
    task.shard()
        .overWitnesses(
            task.witnesses(),
            clock,
            (witness, share) -> {
              Outcome outcome = share.finish(task.shard().key(), witness);
              outcomes.add(outcome);
              clock.didCompute();
              task.progress().add(1);
              return task.goesOn() || outcome instanceof Outcome.Proved;
            });
    return Batch.of(
        new Timed<>(outcomes, clock.times()), task.table(), TaskContext.getPartitionId());
  }
}
