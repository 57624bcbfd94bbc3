package dev.zkspark.executor;

import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one set of bases that a back end holds at a time, since each may take all the room that there
 * is for bases. Others wait until it is idle, and then replace it; so no job depends on when, or
 * whether, an earlier one has freed its own.
 */
final class BasesSlot {
  private @Nullable Tenant tenant;
  private int users;

  /** Has its own lock, so that freeing, which Spark does under its own locks, waits for no load. */
  private static final class Tenant {
    final SharedBases owner;
    private @Nullable AutoCloseable bases;

    Tenant(SharedBases owner) {
      this.owner = owner;
    }

    @SuppressWarnings("unchecked") // An owner always loads the same thing.
    synchronized <B extends AutoCloseable> B bases(Supplier<B> load) {
      if (bases == null) {
        bases = load.get();
      }
      return (B) bases;
    }

    synchronized void free() {
      try {
        if (bases != null) {
          bases.close();
        }
      } catch (RuntimeException e) {
        throw e;
      } catch (Exception e) {
        throw new IllegalStateException("shared points could not be freed", e);
      }
    }
  }

  /** Runs {@code work} on the owner's bases, which {@code load} gives if they are not here. */
  <B extends AutoCloseable, T> T use(SharedBases owner, Supplier<B> load, Function<B, T> work) {
    Tenant entered = enter(owner);
    try {
      return work.apply(entered.bases(load));
    } finally {
      leave();
    }
  }

  /** Frees the bases if their owner is closed, unless they are in use. */
  synchronized void evictIfClosed() {
    if (tenant != null && tenant.owner.isClosed()) {
      evict();
    }
  }

  /** Frees the bases, unless they are in use. */
  synchronized void evict() {
    Tenant leaving = tenant;
    if (leaving != null && users == 0) {
      tenant = null;
      leaving.free();
    }
  }

  private synchronized Tenant enter(SharedBases owner) {
    try {
      while (users > 0 && !isHeldBy(owner)) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while another job held its shared points");
    }
    if (tenant == null || !isHeldBy(owner)) {
      evict();
      tenant = new Tenant(owner);
    }
    users++;
    return tenant;
  }

  private boolean isHeldBy(SharedBases owner) {
    return tenant != null && tenant.owner.equals(owner);
  }

  private synchronized void leave() {
    users--;
    notifyAll();
    evictIfClosed();
  }
}
