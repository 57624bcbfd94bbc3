package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.cpu.CpuBackend;
import dev.zkspark.cuda.CudaBackend;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * This JVM's back ends: one for the CPU and one for each GPU in use. Opening a GPU and pinning
 * memory are slow, so a back end stays open until a job wants that GPU with other settings.
 */
final class Backends {
  private static final Residency CPU = new Residency(new CpuBackend());
  private static final Map<@Nullable String, OpenGpu> GPUS = new HashMap<>();

  private Backends() {}

  /** The back end stays open for as long as the lease does. */
  record Lease(Residency residency, Runnable release) implements AutoCloseable {
    Backend backend() {
      return residency.backend();
    }

    @Override
    public void close() {
      release.run();
    }
  }

  private static final class OpenGpu {
    final Placement placement;
    final Residency residency;
    int leases;

    OpenGpu(Placement placement, @Nullable String address) {
      long cap = placement.memoryCap();
      this.placement = placement;
      residency =
          new Residency(
              CudaBackend.open(
                  address,
                  cap == Placement.NO_CAP ? OptionalLong.empty() : OptionalLong.of(cap),
                  placement.taskSlots()));
    }
  }

  /** The address is Spark's, or null for the first GPU. */
  static Lease lease(Placement placement, @Nullable String address) {
    return placement.device() == Device.CPU
        ? new Lease(CPU, () -> {})
        : leaseGpu(placement, address);
  }

  private static synchronized Lease leaseGpu(Placement placement, @Nullable String address) {
    closeIfDifferent(placement, address);
    OpenGpu gpu = GPUS.computeIfAbsent(address, absent -> new OpenGpu(placement, address));
    gpu.leases++;
    return new Lease(gpu.residency, () -> release(gpu));
  }

  /** Waits for the tasks of other jobs: two back ends on one GPU would each count on its memory. */
  private static synchronized void closeIfDifferent(Placement placement, @Nullable String address) {
    try {
      OpenGpu gpu = GPUS.get(address);
      while (gpu != null && !gpu.placement.equals(placement)) {
        if (gpu.leases == 0) {
          GPUS.remove(address);
          gpu.residency.evictAll();
          gpu.residency.backend().close();
        } else {
          Backends.class.wait();
        }
        gpu = GPUS.get(address);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while another job held the GPU");
    }
  }

  private static synchronized void release(OpenGpu gpu) {
    gpu.leases--;
    Backends.class.notifyAll();
  }
}
