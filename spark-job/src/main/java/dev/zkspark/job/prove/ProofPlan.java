package dev.zkspark.job.prove;

import dev.zkspark.compute.Device;
import dev.zkspark.table.RowRange;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How a key is cut into shards. No plan changes what is proved.
 *
 * @param shards those that need nothing but a witness
 * @param quotientShards the parts of H, if the matrices do not fit one back end, so that FFT jobs
 *     compute H's scalars. Otherwise empty, and one of {@code shards} has the matrices and all of
 *     H.
 */
record ProofPlan(List<Shard> shards, List<Shard> quotientShards) {
  /** With fewer variables than these, another stage costs more than more devices save. */
  private static final long FEWEST_GPU_VARIABLES = 1 << 20;

  private static final long FEWEST_CPU_VARIABLES = 1 << 11;

  /** A GPU's shards take at most this part of its room, so that one loads while another works. */
  private static final int SHARDS_ON_GPU = 4;

  /**
   * The devices that a job may use.
   *
   * @param count GPUs, or else cores
   * @param sharing how many tasks share one {@code room}
   */
  record Devices(Device kind, int count, int sharing, Room room) {
    /** The room for one of several shards or sessions that work side by side. */
    Room taskRoom() {
      return room.part(kind == Device.GPU ? SHARDS_ON_GPU : sharing);
    }

    /** How many back ends there are. */
    int backends() {
      return kind == Device.GPU ? count : Math.max(1, count / sharing);
    }
  }

  static ProofPlan of(ProverKey key, Devices devices, long witnesses) {
    long fewest = devices.kind() == Device.GPU ? FEWEST_GPU_VARIABLES : FEWEST_CPU_VARIABLES;
    int ways = (int) Math.max(1, Math.min(devices.count() / witnesses, key.variables() / fewest));
    if (ways == 1 && devices.room().holds(key, Shard.whole(key))) {
      return new ProofPlan(List.of(Shard.whole(key)), List.of());
    }
    List<Shard> shards = cut(key, key.variables(), ways, devices.taskRoom(), Shard::ofVariables);
    Shard matrix = Shard.ofMatrix(key);
    return devices.room().holds(key, matrix)
        ? new ProofPlan(Stream.concat(Stream.of(matrix), shards.stream()).toList(), List.of())
        : new ProofPlan(
            shards, cut(key, key.domain(), ways, devices.taskRoom(), Shard::ofQuotients));
  }

  /** Whether one task can make a proof alone. */
  boolean isWhole() {
    return shards.size() == 1 && quotientShards.isEmpty();
  }

  List<Shard> all() {
    return Stream.concat(shards.stream(), quotientShards.stream()).toList();
  }

  /** Cuts rows into {@code ways} equal shards, or into more until each fits. */
  private static List<Shard> cut(
      ProverKey key, long rows, int ways, Room room, Function<RowRange, Shard> shard) {
    long parts = Math.min(rows, ways);
    // If the first part fits, all do: it is the longest, and each variable has the same points.
    while (parts < rows
        && !room.holds(key, shard.apply(new RowRange(0, rows).part(0, (int) parts)))) {
      parts = Math.min(rows, parts + Math.max(1, parts / 4));
    }
    return new RowRange(0, rows).split((int) parts).stream().map(shard).toList();
  }
}
