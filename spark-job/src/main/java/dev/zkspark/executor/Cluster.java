package dev.zkspark.executor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.cuda.CudaBackend;
import dev.zkspark.curve.Group;
import dev.zkspark.spark.FinishedTasks;
import dev.zkspark.spark.Site;
import dev.zkspark.spark.Tasks;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Map$;

/** The driver's view of the machines that run its jobs. */
public final class Cluster {
  private final JavaSparkContext spark;
  private final SparkResources resources;
  private final Fleet fleet;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private final DeviceChoice choice;
  private final OptionalLong gpuMemory;
  private final Consumer<String> messages;
  private final ProgressView progressView;
  private final CompletableFuture<Optional<String>> whyNoGpu;
  private @Nullable Placement placement;

  /** A cluster that reports progress as lines of text. */
  public Cluster(
      JavaSparkContext spark,
      DeviceChoice choice,
      OptionalLong gpuMemory,
      Consumer<String> messages) {
    this(spark, choice, gpuMemory, messages, ProgressView.ofLines(messages));
  }

  /**
   * In local mode, starts opening the GPU in the background, while the driver reads footers.
   *
   * @param gpuMemory the most GPU memory that each executor may use, in bytes
   * @param messages takes warnings, a line at a time
   * @throws DeviceUnusableException if this Spark is unsupported, or its settings would make every
   *     job hang or leave a GPU idle
   */
  public Cluster(
      JavaSparkContext spark,
      DeviceChoice choice,
      OptionalLong gpuMemory,
      Consumer<String> messages,
      ProgressView progressView) {
    refuseUnschedulable(spark.getConf());
    this.spark = spark;
    this.resources = new SparkResources(spark.getConf());
    this.choice = choice;
    this.gpuMemory = gpuMemory;
    this.messages = messages;
    this.progressView = progressView;
    this.fleet = Fleet.of(spark.sc(), resources, this::warnOnce);
    resources.cores().ifPresent(this::refuseIdleGpus);
    this.whyNoGpu = findGpu();
  }

  /** Checks the version and settings before Spark starts, since its own errors are unclear. */
  public static void refuseUnschedulable(SparkConf conf) {
    SparkVersion.requireSupported();
    new SparkResources(conf).refuseUnschedulable();
  }

  /** Before Spark starts, adjusts each task's GPU amount so that no GPU of an executor is idle. */
  public static void spreadTasksOverGpus(SparkConf conf, Consumer<String> messages) {
    SparkResources resources = new SparkResources(conf);
    OptionalInt cores = resources.cores();
    Optional<String> amount =
        cores.isPresent() ? resources.betterTaskGpus(cores.getAsInt()) : Optional.empty();
    if (amount.isPresent()) {
      messages.accept(
          "setting %s to %s, as %s would leave some of an executor's %d GPUs idle"
              .formatted(
                  SparkResources.TASK_GPUS,
                  amount.get(),
                  conf.get(SparkResources.TASK_GPUS),
                  resources.gpusPerExecutor()));
      conf.set(SparkResources.TASK_GPUS, amount.get());
    }
  }

  /** In local mode, starts to open the GPU, which takes about as long as starting Spark. */
  public static void openGpuEarly(SparkConf conf, DeviceChoice choice, OptionalLong gpuMemory) {
    if (choice != DeviceChoice.CPU && conf.contains("spark.master") && isLocal(conf)) {
      CompletableFuture<Optional<String>> unused =
          openLocalGpu(() -> placeOn(Device.GPU, new SparkResources(conf), gpuMemory));
    }
  }

  /** Whether tasks will run in the driver's JVM. */
  public static boolean isLocal(SparkConf conf) {
    return new SparkResources(conf).isLocal();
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
      placement = placeOn(chooseDevice(), resources, gpuMemory);
    }
    return placement;
  }

  /** About how many tasks can run at a time, once all expected executors have started. */
  public int slots() {
    return slotsEach() * fleet.expected();
  }

  /** How many tasks the executors registered so far can run at a time. */
  public int slotsNow() {
    return slotsEach() * Math.max(1, fleet.registered());
  }

  /** Returns once there is an executor, and warns the user if the wait is long. */
  public void awaitExecutor() {
    awaitExecutor(messages);
  }

  /**
   * Returns once there is an executor.
   *
   * @param overdue is given advice once the wait exceeds {@link #patience}, and may throw to end it
   */
  public void awaitExecutor(Consumer<String> overdue) {
    if (!resources.isLocal() && fleet.registered() == 0) {
      FirstExecutor.await(spark, patience(), overdue);
    }
  }

  /** How long an executor may take to start. */
  public Duration patience() {
    return resources.patience();
  }

  /** The executors and GPUs that the application can get. */
  public Usage capacity() {
    return withGpus(fleet.expected());
  }

  /** Requests every executor that the application can get, and counts those registered so far. */
  public Usage requestAll() {
    if (resources.isDynamic()) {
      spark.sc().requestTotalExecutors(fleet.expected(), 0, Map$.MODULE$.empty());
    }
    return withGpus(fleet.registered());
  }

  /** Counts the executors and GPUs that a finished job used, and warns if any were idle. */
  public Usage account(TaskTimes job) {
    Usage used = Usage.of(placement().device(), job.sites());
    if (used.executors() > 0) {
      used.idleOf(withGpus(fleet.wanted())).ifPresent(this::warnOnce);
    }
    warnOfSharedCards(job.sites());
    return used;
  }

  /** Warns if executors share a GPU. Unless YARN isolates GPUs, each takes its node's first. */
  public void warnOfSharedCards(Set<Site> sites) {
    if (resources.isYarn() && placement().device() == Device.GPU) {
      Usage.sharedCard(sites)
          .ifPresent(
              card ->
                  warnOnce(
                      "several executors use "
                          + card
                          + ", while the node's other cards may be idle; have YARN isolate GPUs, with cgroups or Docker"));
    }
  }

  /** The most points that every back end can keep resident. */
  public int maxBases(Group group) {
    return Collections.min(measure(backend -> backend.maxBases(group)));
  }

  /** What a task asks of its back end. */
  @FunctionalInterface
  public interface Measure<R extends Serializable> extends Function<Backend, R>, Serializable {}

  /** Asks the executors' back ends, by one task for each slot, which usually reaches them all. */
  public <R extends Serializable> List<R> measure(Measure<R> measure) {
    Placement tasks = placement();
    return tasks.local()
        ? List.of(tasks.compute(measure))
        : Tasks.collect(
            "measure the room for bases",
            Tasks.distribute(spark, Collections.nCopies(slotsNow(), 0)),
            task -> tasks.compute(measure));
  }

  /** Starts reporting the progress of {@code work}, whose total is {@code rows} rows or bytes. */
  public Progress progress(String work, long rows) {
    return Progress.start(spark.sc(), work, rows, progressView);
  }

  /** Starts reporting the progress of {@code work} that the driver measures, from 0 to 1. */
  public Progress progress(String work, DoubleSupplier share) {
    ProgressView.Display display =
        (name, unused, elapsed) -> progressView.display().show(name, share.getAsDouble(), elapsed);
    return Progress.start(spark.sc(), work, 1, new ProgressView(progressView.interval(), display));
  }

  /**
   * Runs a job over a DataFrame, and reports the share of its partitions that are done. The number
   * of a DataFrame's rows is not known until it has been evaluated.
   */
  @SuppressWarnings("try") // The progress shows itself for as long as it is open.
  public <T> T countingPartitions(String work, Supplier<T> job) {
    try (FinishedTasks tasks = new FinishedTasks(spark.sc());
        Progress shown = progress(work, tasks::share)) {
      return job.get();
    }
  }

  /** Counts the rows of one part of a larger work, and shows nothing. */
  public Progress silentProgress(long rows) {
    ProgressView none = new ProgressView(progressView.interval(), (work, share, elapsed) -> {});
    return Progress.start(spark.sc(), "", rows, none);
  }

  /** Passes a line of progress, or a warning, to the user. */
  public void say(String message) {
    messages.accept(message);
  }

  private int slotsEach() {
    // No job can start before the first executor anyway, and it tells us the core count.
    awaitExecutor();
    int cores = fleet.cores();
    refuseIdleGpus(cores);
    return resources.slotsOn(cores);
  }

  private void warnOnce(String warning) {
    if (warned.add(warning)) {
      say(warning);
    }
  }

  private Usage withGpus(int executors) {
    boolean onGpus = placement().device() == Device.GPU;
    return new Usage(executors, onGpus ? executors * resources.gpusPerExecutor() : 0);
  }

  private void refuseIdleGpus(int cores) {
    if (choice != DeviceChoice.CPU) {
      resources.refuseIdleGpus(cores);
    }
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
    return openLocalGpu(() -> placeOn(Device.GPU, resources, gpuMemory));
  }

  /** Starts to open the first GPU, and tells why there is none, if there is none. */
  private static CompletableFuture<Optional<String>> openLocalGpu(Supplier<Placement> placement) {
    CompletableFuture<Optional<String>> found =
        CompletableFuture.supplyAsync(CudaBackend::whyUnavailable);
    // If opening fails here, the first task fails in the same way, and reports it.
    CompletableFuture<Void> unused =
        found.thenAcceptAsync(
            reason -> {
              if (reason.isEmpty()) {
                Backends.lease(placement.get(), null).close();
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

  private static Placement placeOn(
      Device device, SparkResources resources, OptionalLong gpuMemory) {
    long memoryPerGpu =
        device == Device.GPU && gpuMemory.isPresent()
            ? gpuMemory.getAsLong() / resources.gpusPerExecutor()
            : Placement.NO_CAP;
    return new Placement(device, memoryPerGpu, resources.tasksPerGpu(), resources.isLocal());
  }
}
