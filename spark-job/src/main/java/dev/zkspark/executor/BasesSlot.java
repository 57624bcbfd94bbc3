package dev.zkspark.executor;

import dev.zkspark.compute.Bases;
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
    private @Nullable Bases bases;

    Tenant(SharedBases owner) {
      this.owner = owner;
    }

    synchronized Bases bases(Supplier<Bases> load) {
      if (bases == null) {
        bases = load.get();
      }
      return bases;
    }

    synchronized void free() {
      if (bases != null) {
        bases.close();
      }
    }
  }

  /** Runs {@code work} on the owner's bases, which {@code load} gives if they are not here. */
  <T> T use(SharedBases owner, Supplier<Bases> load, Function<Bases, T> work) {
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
