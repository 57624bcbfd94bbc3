package dev.zkspark.executor;

import dev.zkspark.compute.DeviceUnusableException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;

/** What Spark's settings say about cores and GPUs. */
final class SparkResources {
  static final String TASK_GPUS = "spark.task.resource.gpu.amount";
  static final String EXECUTOR_GPUS = "spark.executor.resource.gpu.amount";

  private static final String WORKER_GPUS = "spark.worker.resource.gpu.amount";
  private static final String WORKER_RESOURCES_FILE = "spark.worker.resourcesFile";
  private static final String EXECUTOR_CORES = "spark.executor.cores";
  private static final String INSTANCES = "spark.executor.instances";
  private static final String MOST_CORES = "spark.cores.max";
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

  /** Refuses settings under which Spark would wait for ever, as far as the settings show that. */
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

  boolean countsExecutors() {
    return master.startsWith("local") || conf.contains(INSTANCES) || conf.contains(MOST_CORES);
  }

  int gpusPerExecutor() {
    return Math.max(1, conf.getInt(EXECUTOR_GPUS, 1));
  }

  /** The most tasks that use one GPU at a time. */
  int tasksPerGpu() {
    if (isLocal()) {
      return tasksOn(localCores());
    }
    int shares = assignsGpus() ? (int) Math.max(1, 1 / conf.getDouble(TASK_GPUS, 1)) : 1;
    return Math.min(shares, tasksOn(conf.getInt(EXECUTOR_CORES, Integer.MAX_VALUE)));
  }

  /**
   * The tasks that can run at a time. Executors register one by one, so this takes the larger of
   * what has registered and what the settings ask for.
   */
  int slots(int registeredExecutors, int registeredCores) {
    if (isLocal()) {
      return tasksOn(localCores());
    }
    int slotsEach = tasksOn(coresEach(registeredExecutors, registeredCores));
    if (assignsGpus()) {
      slotsEach = Math.min(slotsEach, gpusPerExecutor() * tasksPerGpu());
    }
    return executors(registeredExecutors, registeredCores) * slotsEach;
  }

  int executors(int registeredExecutors, int registeredCores) {
    int requested = requestedExecutors(coresEach(registeredExecutors, registeredCores));
    return isLocal() ? 1 : Math.max(1, Math.max(registeredExecutors, requested));
  }

  private int coresEach(int registeredExecutors, int registeredCores) {
    return conf.getInt(
        EXECUTOR_CORES, Math.max(1, registeredCores / Math.max(1, registeredExecutors)));
  }

  private int requestedExecutors(int coresEach) {
    Matcher localCluster = LOCAL_CLUSTER.matcher(master);
    if (localCluster.matches()) {
      int cores = Integer.parseInt(localCluster.group(1)) * Integer.parseInt(localCluster.group(2));
      return cores / coresEach;
    }
    return conf.getInt(INSTANCES, conf.getInt(MOST_CORES, 0) / coresEach);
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
