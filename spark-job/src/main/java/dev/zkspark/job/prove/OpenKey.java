package dev.zkspark.job.prove;

import dev.zkspark.compute.Device;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.SharedHandle;
import dev.zkspark.executor.Usage;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Zkey;
import dev.zkspark.spark.Site;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A proving key whose shards stay on the back ends from one job to the next, until it is closed.
 * Each is loaded and checked by the first task that needs it there. Threads may share it.
 */
public final class OpenKey implements AutoCloseable {
  private final Cluster cluster;
  private final ProverKey key;
  private final long expectedProofs;
  private final Map<Shard, SharedHandle> handles = new HashMap<>();

  /** Where each shard was last used, and so probably is. */
  private final Map<Shard, Site> homes = new ConcurrentHashMap<>();

  private final ProofPlan.Devices devices;
  private @Nullable SpreadQuotient spreadQuotient;
  private boolean closed;

  /**
   * Checks the key's header and single points.
   *
   * @param expectedProofs in all, which decides whether precomputed multiples repay their cost
   */
  public OpenKey(Cluster cluster, Zkey zkey, long expectedProofs) {
    this(cluster, zkey, expectedProofs, Long.MAX_VALUE);
  }

  /** Uses at most {@code mostRoom} bytes of any back end, so that tests can shard a small key. */
  OpenKey(Cluster cluster, Zkey zkey, long expectedProofs, long mostRoom) {
    this.cluster = cluster;
    this.expectedProofs = expectedProofs;
    key = ProverKey.of(zkey);
    Curve curve = key.curve();
    Room least =
        Collections.min(
            cluster.measure(backend -> Room.of(backend, curve)),
            Comparator.comparingLong(Room::bytes));
    Device kind = cluster.placement().device();
    Usage capacity = cluster.capacity();
    devices =
        new ProofPlan.Devices(
            kind,
            kind == Device.GPU ? Math.max(1, capacity.gpus()) : cluster.slots(),
            Math.max(1, cluster.slots() / capacity.executors()),
            new Room(Math.min(mostRoom, least.bytes()), least.g1Bytes()));
  }

  /** The key's file. */
  public InputFile file() {
    return key.file();
  }

  /**
   * A diagnosis by the key's .r1cs. Refuses one with another curve, or other counts of variables.
   */
  public Diagnosis diagnosisBy(R1cs circuit) {
    return new Diagnosis(key, circuit);
  }

  /** Frees the shards, on GPUs too. Closing again does nothing. */
  @Override
  public synchronized void close() {
    closed = true;
    handles.values().forEach(SharedHandle::close);
    handles.clear();
  }

  Cluster cluster() {
    return cluster;
  }

  ProverKey key() {
    return key;
  }

  ProofPlan.Devices devices() {
    return devices;
  }

  Map<Shard, Site> homes() {
    return homes;
  }

  /**
   * The tasks for some of a plan's shards. Each may take memory in proportion to its shard's size.
   */
  synchronized List<ShardTask> tasks(ProofPlan plan, List<Shard> shards, long witnesses) {
    if (closed) {
      throw new IllegalStateException("the proving key has been closed");
    }
    Room room = devices.room();
    double total = plan.all().stream().mapToLong(shard -> room.bytesOf(key, shard)).sum();
    long proofs = Math.max(expectedProofs, witnesses);
    long uses = plan.isWhole() ? Math.max(1, proofs / devices.backends()) : proofs;
    return shards.stream()
        .map(
            shard ->
                new ShardTask(
                    cluster.placement(),
                    key,
                    shard,
                    handles
                        .computeIfAbsent(shard, absent -> new SharedHandle(cluster.spark()))
                        .broadcast(),
                    (long)
                        (room.bytes()
                            * Math.min(
                                1, devices.backends() * (double) room.bytesOf(key, shard) / total)),
                    uses))
        .toList();
  }

  synchronized SpreadQuotient spreadQuotient() {
    if (spreadQuotient == null) {
      spreadQuotient =
          new SpreadQuotient(
              cluster,
              key,
              devices.kind() == Device.GPU ? devices.room().part(2) : devices.taskRoom());
    }
    return spreadQuotient;
  }
}
