package dev.zkspark.job.prove;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Curve;
import java.io.Serializable;
import java.util.List;

/**
 * What a back end can keep resident. Its sessions may take as much again.
 *
 * @param g1Bytes what it takes for a point of G1. One of G2 takes twice that.
 */
record Room(long bytes, long g1Bytes) implements Serializable {
  /** Keeps the rows of any session within an int, and a list within one array of a CPU. */
  private static final long MOST_ROWS = 1 << 26;

  static Room of(Backend backend, Curve curve) {
    BasesSpec one = BasesSpec.of(PointSpec.of(curve.g1(), false), 1, 1);
    return new Room(backend.residentLimit(), backend.planBases(List.of(one), 0).get(0).bytes());
  }

  /** The room that each user gets if {@code parts} of them share this one. */
  Room part(int parts) {
    return new Room(bytes / parts, g1Bytes);
  }

  /** What a shard takes without precomputed multiples. */
  long bytesOf(ProverKey key, Shard shard) {
    return shard.matrixBytes(key)
        + shard.lists(key).entrySet().stream()
            .mapToLong(
                list ->
                    list.getValue().size()
                        * g1Bytes
                        * Shard.points(key, list.getKey()).group().degree())
            .sum();
  }

  /** Whether a shard fits, and its session leaves a quarter of the room for the MSMs' buckets. */
  boolean holds(ProverKey key, Shard shard) {
    return bytesOf(key, shard) <= bytes
        && shard.sessionBytes(key) <= bytes - bytes / 4
        && Math.max(shard.inputRows(key), shard.quotients().size()) <= MOST_ROWS
        && shard.matrixBytes(key) <= (long) Matrix.MAX_TERMS / 4 * Matrix.TERM_BYTES;
  }
}
