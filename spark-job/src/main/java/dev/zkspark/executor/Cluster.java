package dev.zkspark.executor;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.cuda.CudaBackend;
import dev.zkspark.curve.Group;
import dev.zkspark.table.Tasks;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** The driver's view of the machines that run its jobs. */
public final class Cluster {
  private final JavaSparkContext spark;
  private final SparkResources resources;
  private final DeviceChoice choice;
  private final OptionalLong gpuMemory;
  private final Consumer<String> messages;
  private final ProgressView progressView;
  private final CompletableFuture<Optional<String>> whyNoGpu;
  private @Nullable Placement placement;

  /** One whose progress is among its messages. */
  public Cluster(
      JavaSparkContext spark,
      DeviceChoice choice,
      OptionalLong gpuMemory,
      Consumer<String> messages) {
    this(spark, choice, gpuMemory, messages, ProgressView.ofLines(messages));
  }

  /**
   * In local mode this starts to open the GPU, which takes as long as reading a table's footers.
   *
   * @param gpuMemory the cap for each executor, in bytes
   * @param messages takes warnings, a line at a time
   * @throws DeviceUnusableException if Spark's settings would make every job hang
   */
  public Cluster(
      JavaSparkContext spark,
      DeviceChoice choice,
      OptionalLong gpuMemory,
      Consumer<String> messages,
      ProgressView progressView) {
    this.spark = spark;
    this.resources = new SparkResources(spark.getConf());
    this.choice = choice;
    this.gpuMemory = gpuMemory;
    this.messages = messages;
    this.progressView = progressView;
    resources.refuseUnschedulable();
    this.whyNoGpu = findGpu();
  }

  /** As the constructor, for a caller who has yet to start Spark, whose own words are unclear. */
  public static void refuseUnschedulable(SparkConf conf) {
    new SparkResources(conf).refuseUnschedulable();
  }

  /** The caller's context, which is never stopped here. */
  public JavaSparkContext spark() {
    return spark;
  }

  /**
   * Where tasks will compute.
   *
   * @throws DeviceUnusableException if a GPU was demanded and there is none
   */
  public synchronized Placement placement() {
    if (placement == null) {
      placement = placeOn(chooseDevice());
    }
    return placement;
  }

  /** About how many tasks can run at a time. */
  public int slots() {
    // No job can start before the first executor anyway, and it shows what the others are like.
    awaitExecutor();
    return resources.slots(registeredExecutors(), spark.defaultParallelism());
  }

  /** Returns once there is an executor, and gives advice if that takes long. */
  public void awaitExecutor() {
    awaitExecutor(messages);
  }

  /**
   * Returns once there is an executor.
   *
   * @param overdue gets advice if that takes more than {@link #patience}, and may throw to give up
   */
  public void awaitExecutor(Consumer<String> overdue) {
    if (!resources.isLocal() && registeredExecutors() == 0) {
      FirstExecutor.await(spark, patience(), overdue);
    }
  }

  /** How long an executor may take to start. */
  public Duration patience() {
    return resources.patience();
  }

  /** Whether the settings say how many executors there will be. */
  public boolean knowsExecutors() {
    return resources.countsExecutors();
  }

  /** The executors that have registered or that the settings ask for, whichever are more. */
  public int executors() {
    return resources.executors(registeredExecutors(), spark.defaultParallelism());
  }

  /**
   * The most points that each back end can keep. Only executors know, and one task a slot reaches
   * them all, as a rule.
   */
  public int maxBases(Group group) {
    Placement tasks = placement();
    return Collections.min(
        Tasks.<Group, Integer>collect(
            "measure the room for bases",
            Tasks.distribute(spark, Collections.nCopies(slots(), group)),
            groups -> tasks.compute(backend -> backend.maxBases(groups.next()))));
  }

  /** Starts to report on a piece of work that covers so many rows, or bytes. */
  public Progress progress(String work, long rows) {
    return Progress.start(spark.sc(), work, rows, progressView);
  }

  /** Passes a line of progress, or a warning, to the user. */
  public void say(String message) {
    messages.accept(message);
  }

  private int registeredExecutors() {
    // The driver is listed too.
    return Math.max(0, spark.sc().statusTracker().getExecutorInfos().length - 1);
  }

  private CompletableFuture<Optional<String>> findGpu() {
    if (choice == DeviceChoice.CPU || resources.assignsGpus()) {
      return CompletableFuture.completedFuture(Optional.empty());
    }
    if (!resources.isLocal()) {
      return CompletableFuture.completedFuture(
          Optional.of(
              "Spark assigns none to tasks unless %s and %s are set"
                  .formatted(SparkResources.EXECUTOR_GPUS, SparkResources.TASK_GPUS)));
    }
    Placement gpu = placeOn(Device.GPU);
    CompletableFuture<Optional<String>> found =
        CompletableFuture.supplyAsync(CudaBackend::whyUnavailable);
    // If opening fails here, the first task fails in the same way, and reports it.
    CompletableFuture<Void> unused =
        found.thenAcceptAsync(
            reason -> {
              if (reason.isEmpty()) {
                Backends.lease(gpu, null).close();
              }
            });
    return found;
  }

  private Device chooseDevice() {
    if (choice == DeviceChoice.CPU) {
      return Device.CPU;
    }
    Optional<String> reason = whyNoGpu.join();
    if (reason.isEmpty()) {
      return Device.GPU;
    }
    if (choice == DeviceChoice.GPU) {
      throw new DeviceUnusableException(
          "no usable GPU: " + reason.get() + "; --device cpu runs without one");
    }
    messages.accept("using the CPU, as there is no GPU: " + reason.get());
    return Device.CPU;
  }

  private Placement placeOn(Device device) {
    long memoryPerGpu =
        device == Device.GPU && gpuMemory.isPresent()
            ? gpuMemory.getAsLong() / resources.gpusPerExecutor()
            : Placement.NO_CAP;
    return new Placement(device, memoryPerGpu, resources.tasksPerGpu(), resources.isLocal());
  }
}
