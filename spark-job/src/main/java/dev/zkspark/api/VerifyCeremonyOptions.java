package dev.zkspark.api;

import dev.zkspark.formats.Beacon;
import dev.zkspark.job.ceremony.Chain;
import org.jspecify.annotations.Nullable;

/** How {@link Ceremonies} verifies a ceremony or a key. Immutable. */
public final class VerifyCeremonyOptions {
  final int maxIterationsExp;
  final @Nullable String scratch;

  private VerifyCeremonyOptions(int maxIterationsExp, @Nullable String scratch) {
    this.maxIterationsExp = maxIterationsExp;
    this.scratch = scratch;
  }

  /** Refuses beacons of more than 2^32 iterations. */
  public static VerifyCeremonyOptions defaults() {
    return new VerifyCeremonyOptions(Chain.DEFAULT_MAX_ITERATIONS_EXP, null);
  }

  /**
   * Refuses, at once, a file with a beacon of more than 2^limit iterations. One core does them all.
   *
   * @param limit from 0 to 63
   */
  public VerifyCeremonyOptions withMaxIterationsExp(int limit) {
    return new VerifyCeremonyOptions(Beacon.requireLimit(limit), scratch);
  }

  /**
   * The folder, shared by all executors, in which verifying a key keeps the circuit's initial key.
   * The default is the temporary folder, or the home folder of a shared default file system.
   */
  public VerifyCeremonyOptions withScratch(String folder) {
    return new VerifyCeremonyOptions(
        maxIterationsExp, Arguments.nonEmpty("the scratch folder", folder));
  }
}
