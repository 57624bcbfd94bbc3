package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceFailureException;
import dev.zkspark.compute.DeviceUnusableException;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.TaskFailureListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The device on which a job's tasks compute. The driver decides this once, so no task falls back to
 * the CPU.
 *
 * @param memoryCap the bytes that may be used on each GPU, or {@link #NO_CAP}
 * @param taskSlots how many tasks share one GPU at a time
 * @param local whether tasks run in the driver's JVM
 */
public record Placement(Device device, long memoryCap, int taskSlots, boolean local)
    implements Serializable {
  public static final long NO_CAP = Long.MAX_VALUE;

  /** The part of a task's GPU memory for MSM buckets. The rest holds rows and sorted digits. */
  private static final double BUCKET_SHARE = 0.4;

  private static final int LOST_GPU_STATUS = 70;

  /** The GPU memory that one task may use for an MSM's buckets. */
  public long bucketBytes() {
    return (long) (BUCKET_SHARE * memoryCap / taskSlots);
  }

  /** A copy that divides the memory among {@code slots} tasks. */
  public Placement withTaskSlots(int slots) {
    return new Placement(device, memoryCap, slots, local);
  }

  /** Runs {@code work}, inside a task, on that task's back end. */
  public <T> T compute(Function<Backend, T> work) {
    return withLease(lease -> work.apply(lease.backend()));
  }

  <T> T withLease(Function<Backends.Lease, T> work) {
    try (Backends.Lease lease = Backends.lease(this, assignedAddress())) {
      return work.apply(lease);
    } catch (DeviceFailureException e) {
      haltIfLost(e);
      throw e;
    }
  }

  /**
   * Holds this task's back end until the task ends, for work inside an iterator that Spark pulls.
   */
  public Backend holdForTask() {
    Backends.Lease lease = Backends.lease(this, assignedAddress());
    TaskFailureListener halter = (task, failure) -> haltIfLost(failure);
    TaskCompletionListener releaser = task -> lease.close();
    TaskContext.get().addTaskFailureListener(halter).addTaskCompletionListener(releaser);
    return lease.backend();
  }

  private void haltIfLost(Throwable failure) {
    if (failure instanceof DeviceFailureException e && e.isSticky() && !local) {
      // A sticky CUDA error would fail every later task in this JVM. Spark replaces a dead
      // executor.
      LoggerFactory.getLogger(Placement.class).error("Halting: the GPU's context is lost", e);
      Runtime.getRuntime().halt(LOST_GPU_STATUS);
    }
  }

  /** The GPU that Spark gave the calling task, or null in local mode and on the CPU. */
  public @Nullable String assignedAddress() {
    if (local || device == Device.CPU) {
      return null;
    }
    String address = taskGpu();
    if (address == null) {
      throw new DeviceUnusableException(
          "Spark assigned no GPU to a task; check " + SparkResources.TASK_GPUS);
    }
    return address;
  }

  /** The GPU that Spark gave the calling task, whether or not the task computes there. */
  static @Nullable String taskGpu() {
    ResourceInformation gpus = TaskContext.get().resourcesJMap().get("gpu");
    return gpus == null || gpus.addresses().length == 0 ? null : gpus.addresses()[0];
  }
}
