package dev.zkspark.job.prove;

import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.util.LongAccumulator;

/**
 * Proves witnesses under a key of several shards. The driver adds, blinds and verifies the sums.
 */
record SpreadProofs(OpenKey open, ProofPlan plan, long allWitnesses, LongAccumulator progress) {
  /** One shard's work on some of the witnesses. */
  private record Task(ShardTask shard, List<Witness> witnesses) implements Serializable {}

  /** One job runs the plan's shards over all witnesses. Quotient shards take a job per witness. */
  Timed<List<Outcome>> prove(List<Witness> witnesses) {
    List<Task> tasks = new ArrayList<>();
    for (ShardTask shard : open.tasks(plan, plan.shards(), allWitnesses)) {
      // The shard with the matrices cannot be cut, so several devices share out its witnesses.
      int copies =
          shard.shard().hasMatrix() ? Math.min(witnesses.size(), open.devices().count()) : 1;
      RowRange.split(witnesses, copies).forEach(group -> tasks.add(new Task(shard, group)));
    }
    LongAccumulator done = progress;
    List<Timed<Map<String, Share>>> results =
        Tasks.collect(
            "multiply by the key's shards",
            Tasks.distribute(
                open.cluster().spark(),
                tasks,
                task ->
                    task.witnesses().size() < witnesses.size()
                        ? null
                        : open.homes().get(task.shard().shard())),
            task -> run(task.next(), done));

    Map<String, Share> shares = new HashMap<>();
    List<TaskTimes> times = new ArrayList<>();
    for (int i = 0; i < tasks.size(); i++) {
      Shard shard = tasks.get(i).shard().shard();
      results.get(i).value().forEach((name, share) -> shares.merge(name, share, Share::plus));
      results.get(i).times().sites().forEach(site -> open.homes().put(shard, site));
      times.add(results.get(i).times());
    }
    List<Outcome> outcomes =
        witnesses.stream()
            .map(
                witness ->
                    withQuotient(witness, Objects.requireNonNull(shares.get(witness.name())), times)
                        .finish(open.key(), witness))
            .toList();
    return new Timed<>(outcomes, times.stream().reduce(TaskTimes.NONE, TaskTimes::plus));
  }

  private Share withQuotient(Witness witness, Share share, List<TaskTimes> times) {
    if (plan.quotientShards().isEmpty() || share instanceof Share.Refused) {
      return share;
    }
    Share quotient =
        open.spreadQuotient()
            .share(
                witness.values(open.key()),
                open.tasks(plan, plan.quotientShards(), allWitnesses),
                times::add);
    progress.add(plan.quotientShards().size());
    return share.plus(quotient);
  }

  private static Timed<Map<String, Share>> run(Task task, LongAccumulator progress) {
    TaskClock clock = new TaskClock();
    Map<String, Share> shares = new HashMap<>();
    task.shard()
        .overWitnesses(
            task.witnesses(),
            clock,
            (witness, share) -> {
              shares.put(witness.name(), share);
              progress.add(1);
              return true;
            });
    return new Timed<>(shares, clock.times());
  }
}
