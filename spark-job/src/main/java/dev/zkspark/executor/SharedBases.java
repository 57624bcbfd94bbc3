package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * Bases that the first task of an executor loads and its later tasks share, for as long as no other
 * bases need their room: see {@link Residency}.
 *
 * <p>The driver broadcasts an empty instance, which gives each executor one copy. Spark closes a
 * block's value when it drops the block, so unpersisting the broadcast frees the bases everywhere.
 */
public final class SharedBases implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1L;

  private final transient Set<Residency> residencies = ConcurrentHashMap.newKeySet();
  private transient volatile boolean closed;

  /**
   * Runs {@code work} on this task's back end and its bases, which {@code load} makes, if they are
   * not there, from the plans for {@code sets}. Every call on one instance must load the same.
   */
  public <B extends AutoCloseable, T> T use(
      Placement placement,
      List<BasesSpec> sets,
      BiFunction<Backend, List<BasesPlan>, B> load,
      BiFunction<Backend, B, T> work) {
    return use(placement, Claim.of(sets), load, work);
  }

  /** The same for an owner that loads more than bases, or that should leave room for others. */
  public <B extends AutoCloseable, T> T use(
      Placement placement,
      Claim claim,
      BiFunction<Backend, List<BasesPlan>, B> load,
      BiFunction<Backend, B, T> work) {
    return placement.withLease(
        lease -> {
          Backend backend = lease.backend();
          residencies.add(lease.residency());
          return lease
              .residency()
              .use(
                  this,
                  claim,
                  plans -> load.apply(backend, plans),
                  bases -> work.apply(backend, bases));
        });
  }

  /** Frees the bases, now or when the last task has done with them. */
  @Override
  public void close() {
    closed = true;
    residencies.forEach(Residency::evictClosed);
  }

  boolean isClosed() {
    return closed;
  }

  /** A copy on an executor starts empty. */
  private Object readResolve() {
    return new SharedBases();
  }
}
