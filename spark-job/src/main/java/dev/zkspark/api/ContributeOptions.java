package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.Beacon;
import dev.zkspark.formats.Label;
import dev.zkspark.job.ceremony.Chain;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What {@link Ceremonies} adds to a ceremony or a key. Immutable. */
public final class ContributeOptions {
  final int maxIterationsExp;
  private final String name;
  private final @Nullable Beacon beacon;

  private ContributeOptions(String name, @Nullable Beacon beacon, int maxIterationsExp) {
    this.name = name;
    this.beacon = beacon;
    this.maxIterationsExp = maxIterationsExp;
  }

  /** A contribution without a name, from a fresh secret. */
  public static ContributeOptions defaults() {
    return new ContributeOptions("", null, Chain.DEFAULT_MAX_ITERATIONS_EXP);
  }

  /** The name to record. As under snarkjs, the record keeps its first 64 characters. */
  public ContributeOptions withName(String name) {
    return new ContributeOptions(Objects.requireNonNull(name, "name"), beacon, maxIterationsExp);
  }

  /**
   * Makes the contribution a beacon, which anyone can reproduce and which has no secret.
   *
   * @param value from 1 to 255 bytes
   * @param iterationsExp from 10 to 63: the value is hashed 2^iterationsExp times
   */
  public ContributeOptions withBeacon(byte[] value, int iterationsExp) {
    return new ContributeOptions(name, Beacon.of(value, iterationsExp), maxIterationsExp);
  }

  /** As {@link VerifyCeremonyOptions#withMaxIterationsExp}, for this beacon and the input's. */
  public ContributeOptions withMaxIterationsExp(int limit) {
    return new ContributeOptions(name, beacon, Beacon.requireLimit(limit));
  }

  /** What the contribution's record will say, if it may be made on this cluster. */
  Label label(Cluster cluster) {
    Label label = Label.of(name, beacon);
    Chain.admit(label.beacon(), maxIterationsExp, cluster.spark().isLocal());
    if (!label.name().equals(name)) {
      cluster.say(
          "the name is too long for its record, and is cut to " + Label.quoted(label.name()));
    }
    return label;
  }
}
