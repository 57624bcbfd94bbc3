package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BasesPlan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The bases that stay on one back end between tasks, within its {@link Backend#residentLimit}.
 *
 * <p>New bases are planned as if they were alone, so a job's speed does not depend on which jobs
 * ran before it. To make room, idle bases are freed, the longest unused first. If that is not
 * enough, the new ones wait until those in use are idle.
 */
final class Residency {
  private final Backend backend;

  /** In order of last use. */
  private final Map<SharedBases, Tenant> tenants = new LinkedHashMap<>();

  /** Has its own lock, so that freeing, which Spark does under its own locks, waits for no load. */
  private static final class Tenant {
    final List<BasesPlan> plans;
    final long otherBytes;

    /** Guarded by the residency's lock. */
    int users;

    private @Nullable AutoCloseable bases;

    Tenant(List<BasesPlan> plans, long otherBytes) {
      this.plans = plans;
      this.otherBytes = otherBytes;
    }

    long bytes() {
      return otherBytes + plans.stream().mapToLong(BasesPlan::bytes).sum();
    }

    @SuppressWarnings("unchecked") // An owner always loads the same thing.
    synchronized <B extends AutoCloseable> B bases(Function<List<BasesPlan>, B> load) {
      if (bases == null) {
        bases = load.apply(plans);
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

  Residency(Backend backend) {
    this.backend = backend;
  }

  Backend backend() {
    return backend;
  }

  /**
   * Runs {@code work} on the owner's bases. If they are not here, {@code load} gets their plans.
   */
  <B extends AutoCloseable, T> T use(
      SharedBases owner, Claim claim, Function<List<BasesPlan>, B> load, Function<B, T> work) {
    Tenant tenant = enter(owner, claim);
    try {
      return work.apply(tenant.bases(load));
    } finally {
      leave(tenant);
    }
  }

  /** Frees the idle bases whose owner is closed. */
  void evictClosed() {
    evictIdle(SharedBases::isClosed);
  }

  /** Frees all idle bases. */
  void evictAll() {
    evictIdle(owner -> true);
  }

  private synchronized Tenant enter(SharedBases owner, Claim claim) {
    try {
      while (true) {
        Tenant resident = tenants.remove(owner);
        Tenant tenant =
            resident != null ? resident : new Tenant(claim.plan(backend), claim.otherBytes());
        if (resident != null || makeRoom(tenant.bytes())) {
          tenants.put(owner, tenant);
          tenant.users++;
          return tenant;
        }
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while another job held its shared points");
    }
  }

  /** Frees nothing, and returns false, if the bases in use leave too little. */
  private boolean makeRoom(long bytes) {
    long room = backend.residentLimit() - bytes;
    long busy = bytesOf(tenant -> tenant.users > 0);
    if (busy > Math.max(0, room)) {
      return false;
    }
    evictIdle(owner -> bytesOf(tenant -> true) > room);
    return true;
  }

  private long bytesOf(Predicate<Tenant> counted) {
    return tenants.values().stream().filter(counted).mapToLong(Tenant::bytes).sum();
  }

  private synchronized void evictIdle(Predicate<SharedBases> leaves) {
    new LinkedHashMap<>(tenants)
        .forEach(
            (owner, tenant) -> {
              if (tenant.users == 0 && leaves.test(owner)) {
                tenants.remove(owner);
                tenant.free();
              }
            });
  }

  private synchronized void leave(Tenant tenant) {
    tenant.users--;
    notifyAll();
    evictClosed();
  }
}
