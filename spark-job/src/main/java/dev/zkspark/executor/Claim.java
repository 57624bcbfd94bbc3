package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import java.util.List;

/**
 * The memory that one owner of {@link SharedBases} asks for on a back end.
 *
 * @param otherBytes what it loads besides the bases, such as a matrix
 * @param room the most that it should take in all. Only precomputed multiples yield to this.
 */
public record Claim(List<BasesSpec> sets, long otherBytes, long room) {
  /** Bases alone, which may take all the room. */
  public static Claim of(List<BasesSpec> sets) {
    return new Claim(sets, 0, Long.MAX_VALUE);
  }

  List<BasesPlan> plan(Backend backend) {
    return backend.planBases(sets, Math.min(room, backend.residentLimit()) - otherBytes);
  }
}
