package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Bases that the first task of an executor loads and all its later tasks share.
 *
 * <p>The driver broadcasts an empty instance, which gives each executor one copy. Spark closes a
 * block's value when it drops the block, so unpersisting the broadcast frees the bases everywhere.
 */
public final class SharedBases implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1L;

  /** Has its own lock, so that {@link #close}, which Spark calls, never waits for a load. */
  private final transient Map<Backend, Loaded> loaded = new HashMap<>();

  private transient int users;
  private transient boolean closed;

  private record Loaded(Bases bases, Backends.Lease lease) {}

  /** Runs {@code work} on this task's back end and its bases, which {@code load} gives once. */
  public <T> T use(
      Placement placement, Function<Backend, Bases> load, BiFunction<Backend, Bases, T> work) {
    enter();
    try {
      return placement.compute(backend -> work.apply(backend, bases(placement, backend, load)));
    } finally {
      leave();
    }
  }

  /** Frees the bases, now or when the last task has done with them. */
  @Override
  public synchronized void close() {
    closed = true;
    freeIfIdle();
  }

  private Bases bases(Placement placement, Backend backend, Function<Backend, Bases> load) {
    synchronized (loaded) {
      return loaded
          .computeIfAbsent(backend, absent -> new Loaded(load.apply(backend), placement.lease()))
          .bases();
    }
  }

  private synchronized void enter() {
    users++;
  }

  private synchronized void leave() {
    users--;
    freeIfIdle();
  }

  private void freeIfIdle() {
    if (closed && users == 0) {
      for (Loaded each : loaded.values()) {
        each.bases().close();
        each.lease().close();
      }
      loaded.clear();
    }
  }

  /** A copy on an executor starts empty. */
  private Object readResolve() {
    return new SharedBases();
  }
}
