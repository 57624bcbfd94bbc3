package dev.zkspark.executor;

import dev.zkspark.spark.Scala;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.status.api.v1.ExecutorSummary;

/**
 * Counts the executors that an application has now, and those that it can get. A job plans for all
 * that it can get, so that executors that start late have tasks, and so that waiting tasks make
 * dynamic allocation request more.
 */
final class Fleet {
  /** The executors to plan for when neither the settings nor the cluster give a number. */
  private static final int GUESS = 16;

  /** A configured limit above this counts as no limit: managed clusters set 10,000. */
  private static final int MOST_EXECUTORS = 1 << 10;

  private final SparkResources resources;
  private final int heapMebibytes;
  private final Supplier<List<Integer>> registeredCores;
  private final Supplier<List<Machine>> machines;
  private final Consumer<String> warnings;

  /**
   * @param registeredCores gives the core count of each executor that has registered
   * @param machines lists the cluster's machines, if the settings fix no number of executors
   */
  Fleet(
      SparkResources resources,
      int heapMebibytes,
      Supplier<List<Integer>> registeredCores,
      Supplier<List<Machine>> machines,
      Consumer<String> warnings) {
    this.resources = resources;
    this.heapMebibytes = heapMebibytes;
    this.registeredCores = registeredCores;
    this.machines = machines;
    this.warnings = warnings;
  }

  static Fleet of(SparkContext spark, SparkResources resources, Consumer<String> warnings) {
    ClusterManager manager = new ClusterManager(spark);
    return new Fleet(
        resources, spark.executorMemory(), () -> coresOf(spark), manager::machines, warnings);
  }

  int registered() {
    return registeredCores.get().size();
  }

  /** An executor's core count, or the largest if executors differ. */
  int cores() {
    return resources.cores().orElseGet(() -> registeredCores.get().stream().reduce(1, Math::max));
  }

  /** How many executors a job should keep busy. Dynamic allocation counts only registered ones. */
  int wanted() {
    int due = resources.isDynamic() ? 1 : attainable().orElse(1);
    return Math.max(1, Math.max(registered(), due));
  }

  /** How many executors a job plans for. */
  int expected() {
    int attainable = attainable().orElseGet(this::guess);
    return Math.max(1, Math.max(attainable, Math.max(registered(), resources.firstExecutors())));
  }

  /** The most executors that the settings and machines allow; empty if neither gives a limit. */
  private OptionalInt attainable() {
    OptionalInt limit = resources.mostExecutors(cores());
    if (resources.fixesExecutors()) {
      return limit;
    }
    int most = limit.orElse(Integer.MAX_VALUE);
    int room = room(most);
    if (room > 0) {
      return OptionalInt.of(Math.min(Math.min(room, most), MOST_EXECUTORS));
    }
    return most <= MOST_EXECUTORS ? limit : OptionalInt.empty();
  }

  /**
   * How many executors fit the cluster's machines, or 0 if that is unknown. YARN hides its GPUs
   * from a client that lacks resource-types.xml, and then no executor seems to fit.
   */
  private int room(int most) {
    List<Machine> all = machines.get();
    int room = all.stream().mapToInt(each -> resources.executorsOn(each, heapMebibytes)).sum();
    int offered = all.stream().mapToInt(Machine::gpus).sum();
    int taken = room * resources.gpusPerExecutor();
    if (resources.assignsGpus() && room > 0 && room < most && taken < offered) {
      warnings.accept(
          "executors fit on only %d of the cluster's %d GPUs; set spark.executor.cores and"
                  .formatted(taken, offered)
              + " spark.executor.memory to a machine's share for one GPU");
    }
    return room;
  }

  private int guess() {
    warnings.accept(
        "planning for %d executors, as the cluster does not tell its size; set %s to say how many"
            .formatted(
                GUESS,
                resources.isDynamic() ? SparkResources.MOST_EXECUTORS : SparkResources.MOST_CORES));
    return GUESS;
  }

  private static List<Integer> coresOf(SparkContext spark) {
    return Scala.<ExecutorSummary>toList(Scala.call(spark.statusStore(), "executorList", true))
        .stream()
        .filter(executor -> !executor.id().equals("driver"))
        .map(ExecutorSummary::totalCores)
        .toList();
  }
}
