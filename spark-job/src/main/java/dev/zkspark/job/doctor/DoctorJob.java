package dev.zkspark.job.doctor;

import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Usage;
import dev.zkspark.job.doctor.Finding.Tested;
import dev.zkspark.spark.Site;
import dev.zkspark.spark.Tasks;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Spark cannot send a task to a given executor, so this fills all slots until each has had one. */
public final class DoctorJob {
  private static final Duration PAUSE = Duration.ofMillis(500);

  /** Puts executor 2 before executor 10. */
  private static final Comparator<Site> BY_NUMBER =
      Comparator.comparing((Site site) -> site.executor().length()).thenComparing(Site::describe);

  private DoctorJob() {}

  /**
   * Tests each device of each executor, on each of {@code curves}.
   *
   * @throws DeviceUnusableException unless all pass
   */
  public static List<Tested> run(Cluster cluster, List<Curve> curves) {
    Visit visit = new Visit(UUID.randomUUID(), cluster.placement(), curves);
    cluster.awaitExecutor(
        advice -> {
          throw new DeviceUnusableException(advice);
        });
    Collection<Finding> findings = visitAll(cluster, visit);
    Usage reached = reached(findings, cluster);
    Usage all = cluster.capacity();
    cluster.warnOfSharedCards(sites(findings));
    if (reached.executors() < all.executors()) {
      cluster.say(
          "only %d of %d executors ran a task; see Spark's UI for whether the others are waiting, or their workers have stopped"
              .formatted(reached.executors(), all.executors()));
    } else if (reached.gpus() < all.gpus()) {
      cluster.say("only %d of %d GPUs got a task".formatted(reached.gpus(), all.gpus()));
    }
    return requireHealthy(findings, cluster);
  }

  static List<Tested> requireHealthy(Collection<Finding> findings, Cluster cluster) {
    List<String> problems =
        findings.stream()
            .flatMap(
                each -> each.problem().map(why -> each.site().describe() + ": " + why).stream())
            .toList();
    if (problems.size() == 1) {
      throw new DeviceUnusableException(problems.get(0));
    }
    if (!problems.isEmpty()) {
      problems.forEach(cluster::say);
      throw new DeviceUnusableException(
          problems.size() + " of " + findings.size() + " devices cannot be used");
    }
    return findings.stream().map(Tested.class::cast).toList();
  }

  private static Collection<Finding> visitAll(Cluster cluster, Visit visit) {
    Map<Site, Finding> findings = new TreeMap<>(BY_NUMBER);
    long lastNews = System.nanoTime();
    while (true) {
      int known = findings.size();
      // After any task, dynamic allocation cancels requests for executors that it thinks
      // needless. So tasks run only when an executor or GPU has yet to be visited.
      Usage reached = reached(findings.values(), cluster);
      if (findings.isEmpty() || !reached.covers(cluster.requestAll())) {
        Tasks.run(
            "doctor",
            Tasks.distribute(cluster.spark(), Collections.nCopies(cluster.slotsNow(), 0)),
            slot -> visit.run(),
            (finding, task) -> findings.put(finding.site(), finding));
      }
      if (findings.size() > known) {
        lastNews = System.nanoTime();
      }
      if (reached(findings.values(), cluster).covers(cluster.capacity())
          || System.nanoTime() - lastNews > cluster.patience().toNanos()) {
        return findings.values();
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  private static Usage reached(Collection<Finding> findings, Cluster cluster) {
    return Usage.of(cluster.placement().device(), sites(findings));
  }

  private static Set<Site> sites(Collection<Finding> findings) {
    return findings.stream().map(Finding::site).collect(Collectors.toSet());
  }
}
