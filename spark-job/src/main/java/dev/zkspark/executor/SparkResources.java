package dev.zkspark.executor;

import dev.zkspark.compute.DeviceUnusableException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;

/** What Spark's settings say about cores and GPUs. */
final class SparkResources {
  static final String TASK_GPUS = "spark.task.resource.gpu.amount";
  static final String EXECUTOR_GPUS = "spark.executor.resource.gpu.amount";
  static final String MOST_EXECUTORS = "spark.dynamicAllocation.maxExecutors";
  static final String MOST_CORES = "spark.cores.max";

  private static final String WORKER_GPUS = "spark.worker.resource.gpu.amount";
  private static final String WORKER_RESOURCES_FILE = "spark.worker.resourcesFile";
  private static final String EXECUTOR_CORES = "spark.executor.cores";
  private static final String INSTANCES = "spark.executor.instances";

  /** Spark's default on YARN and Kubernetes. */
  private static final int DEFAULT_INSTANCES = 2;

  private static final Pattern LOCAL = Pattern.compile("local(?:\\[(\\d+|\\*).*])?");
  private static final Pattern LOCAL_CLUSTER =
      Pattern.compile("local-cluster\\[\\s*(\\d+)\\s*,\\s*(\\d+).*");

  private final SparkConf conf;
  private final String master;

  SparkResources(SparkConf conf) {
    this.conf = conf;
    this.master = conf.get("spark.master");
  }

  /** Whether tasks run in the driver's JVM. */
  boolean isLocal() {
    return LOCAL.matcher(master).matches();
  }

  /** Whether Spark gives each task a GPU, or a share of one. */
  boolean assignsGpus() {
    return conf.getDouble(TASK_GPUS, 0) > 0;
  }

  /** Refuses settings under which Spark could never start an executor or a task. */
  void refuseUnschedulable() {
    if (!conf.get(EXECUTOR_GPUS, "0").strip().matches("\\d+")) {
      throw new DeviceUnusableException(
          "%s must be a whole number; tasks share a GPU by a fraction in %s"
              .formatted(EXECUTOR_GPUS, TASK_GPUS));
    }
    refuseLocalGpuAmounts();
    Matcher localCluster = LOCAL_CLUSTER.matcher(master);
    if (localCluster.matches()) {
      requireOffered(EXECUTOR_CORES, Integer.parseInt(localCluster.group(2)), "the master's cores");
      if (!conf.contains(WORKER_RESOURCES_FILE)) {
        requireOffered(EXECUTOR_GPUS, conf.getInt(WORKER_GPUS, 0), WORKER_GPUS);
      }
    }
  }

  private void requireOffered(String setting, int offered, String offer) {
    if (conf.getInt(setting, 0) > offered) {
      throw new DeviceUnusableException(
          "no executor can start: %s is %s, but a worker of %s has %s; lower it, or raise %s"
              .formatted(setting, conf.get(setting), master, offered, offer));
    }
  }

  private void refuseLocalGpuAmounts() {
    if (isLocal() && (assignsGpus() || conf.getInt(EXECUTOR_GPUS, 0) > 0)) {
      throw new DeviceUnusableException(
          "Spark cannot schedule GPUs with master %s: unset %s and %s, and the first GPU is used"
              .formatted(master, TASK_GPUS, EXECUTOR_GPUS));
    }
  }

  /** Spark's own limit on waiting for executors. */
  Duration patience() {
    return Duration.ofMillis(
        conf.getTimeAsMs("spark.scheduler.maxRegisteredResourcesWaitingTime", "30s"));
  }

  int gpusPerExecutor() {
    return Math.max(1, conf.getInt(EXECUTOR_GPUS, 1));
  }

  /** The most tasks that use one GPU at a time. */
  int tasksPerGpu() {
    return isLocal()
        ? tasksOn(localCores())
        : Math.min(shares(), tasksOn(conf.getInt(EXECUTOR_CORES, Integer.MAX_VALUE)));
  }

  /** An executor's cores. Without the setting, a standalone worker gives all that it has. */
  OptionalInt cores() {
    Matcher localCluster = LOCAL_CLUSTER.matcher(master);
    if (isLocal()) {
      return OptionalInt.of(localCores());
    }
    if (localCluster.matches()) {
      return OptionalInt.of(conf.getInt(EXECUTOR_CORES, Integer.parseInt(localCluster.group(2))));
    }
    return isStandalone() && !conf.contains(EXECUTOR_CORES)
        ? OptionalInt.empty()
        : OptionalInt.of(conf.getInt(EXECUTOR_CORES, 1));
  }

  /** How many tasks can run at a time on an executor with {@code cores} cores. */
  int slotsOn(int cores) {
    return assignsGpus() ? Math.min(tasksOn(cores), gpusPerExecutor() * shares()) : tasksOn(cores);
  }

  /**
   * A better value for {@link #TASK_GPUS}, if the current one leaves an executor's GPU idle. Spark
   * fills one GPU with tasks before it uses the next, and a task computes on only one GPU.
   */
  Optional<String> betterTaskGpus(int cores) {
    int gpus = gpusPerExecutor();
    if (!leavesGpuIdle(cores) || tasksOn(cores) < gpus) {
      return Optional.empty();
    }
    BigDecimal shares = BigDecimal.valueOf(tasksOn(cores) / gpus);
    return Optional.of(
        BigDecimal.ONE.divide(shares, new MathContext(6, RoundingMode.DOWN)).toPlainString());
  }

  /** Refuses settings under which some GPU of an executor would never get a task. */
  void refuseIdleGpus(int cores) {
    if (leavesGpuIdle(cores)) {
      throw new DeviceUnusableException(
          "with %s at %s, an executor of %d cores would leave some of its %d GPUs idle; %s"
              .formatted(
                  TASK_GPUS,
                  conf.get(TASK_GPUS),
                  cores,
                  gpusPerExecutor(),
                  betterTaskGpus(cores)
                      .map(amount -> "set it to " + amount)
                      .orElse("raise " + EXECUTOR_CORES + ", or lower " + EXECUTOR_GPUS)));
    }
  }

  private boolean leavesGpuIdle(int cores) {
    return assignsGpus()
        && (conf.getDouble(TASK_GPUS, 0) > 1
            || (long) (gpusPerExecutor() - 1) * shares() >= tasksOn(cores));
  }

  private int shares() {
    return (int) Math.max(1, 1 / conf.getDouble(TASK_GPUS, 1));
  }

  boolean isDynamic() {
    return !isLocal() && conf.getBoolean("spark.dynamicAllocation.enabled", false);
  }

  /** Whether the settings fix the number of executors, rather than at most limit it. */
  boolean fixesExecutors() {
    return !isDynamic() && !isStandalone();
  }

  boolean isYarn() {
    return master.equals("yarn");
  }

  /** The most executors that the settings allow; empty if they set no limit. */
  OptionalInt mostExecutors(int cores) {
    IntStream.Builder limits = IntStream.builder();
    Matcher localCluster = LOCAL_CLUSTER.matcher(master);
    if (localCluster.matches()) {
      int perWorker = Integer.parseInt(localCluster.group(2)) / cores;
      if (conf.getInt(EXECUTOR_GPUS, 0) > 0 && conf.contains(WORKER_GPUS)) {
        perWorker = Math.min(perWorker, conf.getInt(WORKER_GPUS, 0) / gpusPerExecutor());
      }
      limits.add(Integer.parseInt(localCluster.group(1)) * perWorker);
    }
    if ((localCluster.matches() || isStandalone()) && conf.contains(MOST_CORES)) {
      limits.add(conf.getInt(MOST_CORES, 0) / cores);
    }
    if (isDynamic() && conf.contains(MOST_EXECUTORS)) {
      limits.add(conf.getInt(MOST_EXECUTORS, 0));
    }
    if (!isDynamic() && !localCluster.matches() && !isStandalone()) {
      limits.add(isLocal() ? 1 : conf.getInt(INSTANCES, DEFAULT_INSTANCES));
    }
    return limits.build().min();
  }

  /** How many executors the settings request at the start. */
  int firstExecutors() {
    return isLocal() ? 1 : conf.getInt(INSTANCES, 1);
  }

  /** How many executors with this heap size fit on one machine. */
  int executorsOn(Machine machine, int heapMebibytes) {
    long fit = machine.mebibytes() / (heapMebibytes + (isYarn() ? overhead(heapMebibytes) : 0));
    fit = Math.min(fit, machine.cores() / cores().orElse(Math.max(1, machine.cores())));
    int gpus = conf.getInt(EXECUTOR_GPUS, 0);
    return (int) (gpus == 0 ? fit : Math.min(fit, machine.gpus() / gpus));
  }

  /** A YARN container's MiB beyond the heap: by default a tenth of the heap, and at least 384. */
  private long overhead(int heapMebibytes) {
    String usual = String.valueOf(Math.max(384, heapMebibytes / 10));
    return conf.getSizeAsMb("spark.executor.memoryOverhead", usual);
  }

  private boolean isStandalone() {
    return master.startsWith("spark://");
  }

  private int localCores() {
    Matcher local = LOCAL.matcher(master);
    String threads = local.matches() ? local.group(1) : null;
    if (threads == null) {
      return 1;
    }
    return threads.equals("*")
        ? Runtime.getRuntime().availableProcessors()
        : Integer.parseInt(threads);
  }

  private int tasksOn(int cores) {
    return Math.max(1, (int) (cores / conf.getDouble("spark.task.cpus", 1)));
  }
}
