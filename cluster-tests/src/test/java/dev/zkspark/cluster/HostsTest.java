package dev.zkspark.cluster;

import static dev.zkspark.cluster.Gate.Moment.END;
import static dev.zkspark.cluster.Gate.Moment.START;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.zkspark.cluster.Gate.Task;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs on standalone workers that are separate hosts, one of which loses its network. */
class HostsTest {
  private static final String SURVIVOR = Standalone.WORKERS.get(0);
  private static final String VICTIM = Standalone.WORKERS.get(1);

  /** Of an FFT from natural order to natural order. */
  private static final int SHUFFLES = 3;

  private Standalone cluster;

  @BeforeEach
  void start() throws Exception {
    Optional<String> obstacle = Network.obstacle();
    assumeTrue(obstacle.isEmpty(), () -> "cannot make network namespaces: " + obstacle.get());
    cluster = new Standalone();
    cluster.start();
  }

  @AfterEach
  void stop() throws Exception {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void anMsmUsesBothHosts() throws Exception {
    KnownJob job = new KnownMsm(cluster.tables());
    try (Submission run = cluster.submit(job.command())) {
      run.finishOnTwoExecutors(job);
      assertEquals(
          Standalone.WORKERS,
          run.gate().seen().stream().map(Task::host).distinct().sorted().toList());
    }
  }

  @Test
  void anFftOutlivesAHostThatHasFilesOfAllItsShuffles() throws Exception {
    KnownJob job = new KnownFft(cluster.tables());
    try (Submission run = cluster.submit(job.command())) {
      Gate gate = run.gate();
      run.hold(
          "the FFT's last stage",
          task -> task.host().equals(VICTIM) && wideStages(gate).indexOf(task.stage()) == SHUFFLES);
      Set<String> lostFiles = shuffleFiles(VICTIM);
      assertEquals(SHUFFLES, lostFiles.stream().map(name -> name.split("_")[1]).distinct().count());
      assertTrue(Collections.disjoint(lostFiles, shuffleFiles(SURVIVOR)));
      List<Task> lostTasks =
          gate.seen().stream().filter(task -> task.isWide() && task.host().equals(VICTIM)).toList();
      cutOff(run);

      job.check(run.finish().json());
      for (Task lost : lostTasks) {
        assertTrue(gate.seen().stream().anyMatch(task -> task.repeats(lost)), lost::toString);
      }
    }
  }

  @Test
  void aHostComesBackWithItsStaleTaskStillRunning() throws Exception {
    KnownJob job = new KnownPrepare(cluster.tables());
    try (Submission run = cluster.submit(job.command())) {
      Gate gate = run.gate();
      Split split = cutOffInMidStage(run);
      Task stale = split.stale();
      gate.release(run.hold("the repeat", task -> task.repeats(stale) && task.moment() == END));

      // The stale task writes after its repeat has, and reports once its host is back.
      gate.release(stale);
      Task written = run.hold("the stale task's end", task -> task.id() == stale.id());
      assertEquals(END, written.moment());
      cluster.network().plugIn(VICTIM);
      gate.release(written);
      cluster.awaitRegistration(VICTIM, 2);

      gate.release(split.healthy());
      job.check(run.finish().json());
    }
  }

  @Test
  void aStaleTaskRunsAfterTheJobHasEnded() throws Exception {
    KnownJob job = new KnownPrepare(cluster.tables());
    try (Submission run = cluster.submit(job.command())) {
      Gate gate = run.gate();
      Split split = cutOffInMidStage(run);
      gate.release(split.healthy());
      JsonNode result = run.finish().json();
      job.check(result);
      List<Path> files = cluster.tableFiles();

      gate.release(split.stale());
      Poll.until(
          "the stale task's end",
          () -> gate.admitUntil(task -> task.id() == split.stale().id()).isPresent());
      job.check(result);
      assertEquals(files, cluster.tableFiles());
    }
  }

  /** Two tasks that are held: one keeps the job going, and one is on the host that is cut off. */
  private record Split(Task healthy, Task stale) {}

  private Split cutOffInMidStage(Submission run) throws Exception {
    Predicate<Task> writesBlocks = task -> task.job().endsWith("prepare the smaller blocks");
    // With both of the survivor's slots taken, the victim gets the rest of the stage.
    Predicate<Task> onSurvivor = writesBlocks.and(task -> task.host().equals(SURVIVOR));
    Task first = run.hold("a task on the survivor", onSurvivor);
    Task second = run.hold("another task on the survivor", onSurvivor);
    // An executor fetches a stage's code for its first task, and needs no network for later ones.
    Predicate<Task> onVictim = writesBlocks.and(task -> task.host().equals(VICTIM));
    run.gate().release(run.hold("a finished task", onVictim.and(task -> task.moment() == END)));
    Task stale = run.hold("a later task", onVictim.and(task -> task.moment() == START));
    cutOff(run);
    run.gate().release(second);
    return new Split(first, stale);
  }

  private void cutOff(Submission run) throws Exception {
    cluster.network().cutOff(VICTIM);
    run.gate().expectExecutors(1);
  }

  /** Spark calls them shuffle_SHUFFLE_TASK_0.data. */
  private Set<String> shuffleFiles(String host) throws Exception {
    return cluster.network().scratchFiles(host).stream()
        .filter(name -> name.matches("shuffle_.*[.]data"))
        .collect(toSet());
  }

  private static List<Integer> wideStages(Gate gate) {
    return gate.seen().stream().filter(Task::isWide).map(Task::stage).distinct().toList();
  }
}
