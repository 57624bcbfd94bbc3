package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import java.io.Serializable;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Bases that the first task of an executor loads and its later tasks share, for as long as no other
 * bases need their place.
 *
 * <p>The driver broadcasts an empty instance, which gives each executor one copy. Spark closes a
 * block's value when it drops the block, so unpersisting the broadcast frees the bases everywhere.
 */
public final class SharedBases implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1L;

  private final transient Set<BasesSlot> slots = ConcurrentHashMap.newKeySet();
  private transient volatile boolean closed;

  /**
   * Runs {@code work} on this task's back end and its bases, which {@code load} gives if needed.
   * They may be anything that holds points, and every call on one instance must load the same.
   */
  public <B extends AutoCloseable, T> T use(
      Placement placement, Function<Backend, B> load, BiFunction<Backend, B, T> work) {
    return placement.withLease(
        lease -> {
          Backend backend = lease.backend();
          slots.add(lease.bases());
          return lease
              .bases()
              .use(this, () -> load.apply(backend), bases -> work.apply(backend, bases));
        });
  }

  /** Frees the bases, now or when the last task has done with them. */
  @Override
  public void close() {
    closed = true;
    slots.forEach(BasesSlot::evictIfClosed);
  }

  boolean isClosed() {
    return closed;
  }

  /** A copy on an executor starts empty. */
  private Object readResolve() {
    return new SharedBases();
  }
}
