package dev.zkspark.job.prove;

import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.executor.Claim;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.SharedBases;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.Slice;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.apache.spark.broadcast.Broadcast;

/**
 * The work of tasks on one shard, which the first of them on each back end loads.
 *
 * @param room what the shard may take with its precomputed multiples
 * @param uses how many proofs a back end expects to make with it
 */
record ShardTask(
    Placement placement,
    ProverKey key,
    Shard shard,
    Broadcast<SharedBases> resident,
    long room,
    long uses)
    implements Serializable {
  /**
   * Hands the share of each witness in turn to {@code sink}, for as long as that returns true. A
   * bad witness is a share, while a bad key is thrown.
   */
  void overWitnesses(List<Witness> witnesses, TaskClock clock, BiPredicate<Witness, Share> sink) {
    boolean unused =
        use(
            clock,
            (loaded, session) ->
                witnesses.stream()
                    .allMatch(
                        witness -> sink.test(witness, share(loaded, session, witness, clock))));
  }

  /** The share of a shard of H alone, from its slices of the vectors a, b and c. */
  Share overQuotient(List<Slice> slices, TaskClock clock) {
    // Opening a slice may compute lost rows again, which needs a session of its own.
    try (RowCursor a = slices.get(0).open();
        RowCursor b = slices.get(1).open();
        RowCursor c = slices.get(2).open()) {
      List<RowCursor> cursors = List.of(a, b, c);
      int rows = (int) shard.quotients().size();
      return use(
          clock,
          (loaded, session) -> {
            for (int vector = 0; vector < cursors.size(); vector++) {
              Witness.load(cursors.get(vector), rows, session, clock);
              Groth16Quotient.vector(session, vector)
                  .regroup(session.input(), Regrouping.copy(rows));
            }
            return loaded.ofQuotient(session);
          });
    } finally {
      clock.didCompute();
    }
  }

  private Share share(
      ResidentShard loaded, VectorSession session, Witness witness, TaskClock clock) {
    Tasks.stopIfCancelled();
    try {
      Witness.load(witness.values(key), shard.witnessRows(key), session, clock);
      return loaded.ofWitness(session);
    } catch (BadInputException bad) {
      return new Share.Refused(bad.problem());
    } finally {
      clock.didCompute();
    }
  }

  private <T> T use(TaskClock clock, BiFunction<ResidentShard, VectorSession, T> work) {
    List<BasesSpec> sets =
        shard.lists(key).entrySet().stream()
            .map(
                list ->
                    BasesSpec.of(
                        Shard.points(key, list.getKey()), (int) list.getValue().size(), uses))
            .toList();
    return resident
        .value()
        .use(
            placement,
            new Claim(sets, shard.matrixBytes(key), room),
            (backend, plans) -> new ResidentShard(backend, key, shard, plans, clock),
            (backend, loaded) -> loaded.inSession(backend, session -> work.apply(loaded, session)));
  }
}
