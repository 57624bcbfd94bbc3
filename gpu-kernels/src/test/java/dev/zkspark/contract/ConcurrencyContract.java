package dev.zkspark.contract;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** Tasks share a back end without disturbing each other. */
abstract class ConcurrencyContract {
  static final int THREADS = 6;

  private final Backend backend;

  ConcurrencyContract(Backend backend) {
    this.backend = backend;
  }

  @Test
  void curvesGroupsRoutesAndRefusalsInterleave() throws Exception {
    List<Group> groups = Cases.groups();
    inParallel(
        thread -> {
          for (int round = 0; round < 4; round++) {
            Group group = groups.get((thread + round) % groups.size());
            Msm msm = Msm.on(backend, group, Route.values()[(thread / 2 + round) % 4]);
            msm.assertSum(Term.random(group, 20 + 30 * round + thread));
            List<Row> rows = Term.rows(group, Term.random(group, THREADS));
            rows.set(thread, Row.of(Outsiders.lastRefused(group)));
            msm.assertRefuses(rows, thread, Outsiders.lastFault(group), "thread " + thread);
          }
        });
  }

  @EachGroup
  void threadsShareBases(Group group) throws Exception {
    Route route = Route.PRECOMPUTED_BASES;
    List<Term> terms = Term.random(group, 50);
    try (Bases bases =
        Sessions.load(
            backend,
            PointSpec.of(group, true),
            route.expectedMsms(),
            Term.rows(group, terms),
            row -> row)) {
      inParallel(
          thread -> {
            Batch batch = Batch.random(group, terms, 100 + thread, 0, 1, 2);
            try (BatchSession session = backend.openBatch(bases, new BatchSpec(false, 200, 3))) {
              batch.submitTo(session, route);
              Batch.assertSums(session, 3, batch);
            }
          });
    }
  }

  /** Starts the task on {@link #THREADS} threads together, and rethrows what any of them throws. */
  static void inParallel(IntConsumer task) throws InterruptedException, ExecutionException {
    CyclicBarrier start = new CyclicBarrier(THREADS);
    List<Callable<Integer>> calls = new ArrayList<>();
    for (int i = 0; i < THREADS; i++) {
      int thread = i;
      calls.add(
          () -> {
            start.await();
            task.accept(thread);
            return thread;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<Integer> outcome : threads.invokeAll(calls)) {
        outcome.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
