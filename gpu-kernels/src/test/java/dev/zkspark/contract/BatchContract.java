package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Many MSMs at once, over their own points and over shared bases. */
abstract class BatchContract {
  private static final int BASES = 67;
  private static final String ROUTES = "dev.zkspark.contract.BatchContract#routes";

  private final Backend backend;

  BatchContract(Backend backend) {
    this.backend = backend;
  }

  static Stream<Arguments> routes() {
    return Cases.eachGroupWith(List.of(Route.BATCH, Route.BASES, Route.PRECOMPUTED_BASES));
  }

  @ParameterizedTest
  @MethodSource(ROUTES)
  void keysComeInAnyOrderAndMayHaveNoRows(Group group, Route route) {
    List<Term> bases = Term.random(group, BASES);
    for (int position : new int[] {0, 32, BASES - 1}) {
      bases.set(position, bases.get(position).atInfinity());
    }
    Batch batch = Batch.random(group, bases, 300, 1, 2, 2, 2, 2, 5, 6, 9);
    withSession(
        group,
        route,
        bases,
        new BatchSpec(false, 300, 12),
        session -> {
          batch.submitTo(session, route);
          Batch.assertSums(session, 12, batch);
        });
  }

  @ParameterizedTest
  @MethodSource(ROUTES)
  void sumsMayBeTakenAgainAndRowsAdded(Group group, Route route) {
    List<Term> bases = Term.random(group, BASES);
    Batch first = Batch.random(group, bases, 40, 0, 1);
    Batch second = Batch.random(group, bases, 41, 1, 3);
    withSession(
        group,
        route,
        bases,
        new BatchSpec(false, 81, 4),
        session -> {
          first.submitTo(session, route);
          Batch.assertSums(session, 2, first);
          Batch.assertSums(session, 4, first);
          second.submitTo(session, route);
          Batch.assertSums(session, 4, first, second);
        });
  }

  /** A GPU leaves the windows of up to four keys for the host to combine. */
  @ParameterizedTest
  @MethodSource(ROUTES)
  void eachSmallNumberOfKeys(Group group, Route route) {
    List<Term> bases = Term.random(group, BASES);
    for (int keys = 1; keys <= 6; keys++) {
      int count = keys;
      Batch batch = Batch.random(group, bases, 30, IntStream.range(0, count).toArray());
      withSession(
          group,
          route,
          bases,
          new BatchSpec(false, 30, count),
          session -> {
            batch.submitTo(session, route);
            Batch.assertSums(session, count, batch);
          });
    }
  }

  @ParameterizedTest
  @MethodSource(ROUTES)
  void clearForgetsTheRows(Group group, Route route) {
    List<Term> bases = Term.random(group, BASES);
    withSession(
        group,
        route,
        bases,
        new BatchSpec(false, 64, 3),
        session -> {
          for (int rows : new int[] {64, 0, 5, 63}) {
            Batch batch = Batch.random(group, bases, rows, 0, 1, 2);
            batch.submitTo(session, route);
            Batch.assertSums(session, 3, batch);
            session.clear();
          }
        });
  }

  @ParameterizedTest
  @MethodSource(ROUTES)
  void badRowsAreCountedFromTheLastClear(Group group, Route route) {
    List<Term> bases = Term.random(group, BASES);
    Batch good = Batch.random(group, bases, 10, 0, 1);
    Batch bad =
        new Batch(
            group,
            List.of(new Term(bases.get(0).log(), ModR.of(group).r())),
            new int[1],
            new int[1]);
    withSession(
        group,
        route,
        bases,
        new BatchSpec(false, 30, 2),
        session -> {
          good.submitTo(session, route);
          Batch.assertSums(session, 2, good);
          session.clear();
          good.submitTo(session, route);
          BadRowException refusal =
              assertThrows(
                  BadRowException.class,
                  () -> {
                    bad.submitTo(session, route);
                    session.sums(2);
                  });
          assertEquals(10, refusal.row());
          assertEquals(Fault.SCALAR_OUT_OF_RANGE, refusal.fault());
        });
  }

  @Tag("large")
  @ParameterizedTest
  @MethodSource(ROUTES)
  void thousandsOfKeys(Group group, Route route) {
    List<Term> bases = Term.random(group, BASES);
    // One key has a third of the rows, and most have two or fewer.
    int[] usedKeys = IntStream.range(0, 3000).map(i -> i < 2049 ? i : 1000).toArray();
    Batch batch = Batch.random(group, bases, 2500, usedKeys).withSmallSums();
    withSession(
        group,
        route,
        bases,
        new BatchSpec(false, 2500, 2049),
        session -> {
          batch.submitTo(session, route);
          Batch.assertSums(session, 2049, batch);
        });
  }

  @Tag("large")
  @ParameterizedTest
  @MethodSource(ROUTES)
  void theMostKeys(Group group, Route route) {
    int keys = BatchSpec.MAX_KEYS;
    List<Term> bases = Term.random(group, BASES);
    Batch batch = Batch.random(group, bases, 50, 0, keys / 2 - 1, keys / 2, keys - 1);
    withSession(
        group,
        route,
        bases,
        new BatchSpec(false, 50, keys),
        session -> {
          batch.submitTo(session, route);
          Batch.assertSums(session, keys, batch);
        });
  }

  @EachGroup
  void basesServeOneSessionAfterAnother(Group group) {
    List<Term> terms = Term.random(group, BASES);
    try (Bases bases = loadPermuted(group, Route.PRECOMPUTED_BASES, terms)) {
      assertEquals(group, bases.group());
      assertEquals(BASES, bases.size());
      for (int rows : new int[] {200, 1}) {
        Batch batch = Batch.random(group, terms, rows, 0);
        try (BatchSession session = backend.openBatch(bases, new BatchSpec(false, rows, 1))) {
          assertThrows(RuntimeException.class, session::points);
          batch.submitTo(session, Route.PRECOMPUTED_BASES);
          Batch.assertSums(session, 1, batch);
        }
      }
    }
  }

  @EachGroup
  void badBasesAreCountedInOrderOfSubmission(Group group) {
    List<Row> rows = Term.rows(group, Term.random(group, 10));
    rows.set(2, Row.of(Outsiders.lastRefused(group)));
    rows.set(8, Row.of(Outsiders.offCurve(group)));
    BadRowException refusal =
        assertThrows(
            BadRowException.class,
            () ->
                Sessions.load(backend, PointSpec.of(group, true), 1, rows, row -> 9 - row).close());
    assertEquals(2, refusal.row());
    assertEquals(Outsiders.lastFault(group), refusal.fault());
  }

  /** The position left out would hold whatever the memory held before. */
  @EachGroup
  void basesWithARepeatedPositionAreRefused(Group group) {
    List<Row> rows = Term.rows(group, Term.random(group, 3));
    assertThrows(
        IllegalStateException.class,
        () -> Sessions.load(backend, PointSpec.of(group, false), 1, rows, row -> row % 2).close());
  }

  private void withSession(
      Group group, Route route, List<Term> bases, BatchSpec spec, Consumer<BatchSession> test) {
    if (route == Route.BATCH) {
      try (BatchSession session = backend.openBatch(PointSpec.of(group, false), spec)) {
        test.accept(session);
      }
    } else {
      try (Bases loaded = loadPermuted(group, route, bases);
          BatchSession session = backend.openBatch(loaded, spec)) {
        test.accept(session);
      }
    }
  }

  private Bases loadPermuted(Group group, Route route, List<Term> bases) {
    List<Integer> positions = new ArrayList<>(IntStream.range(0, bases.size()).boxed().toList());
    Collections.shuffle(positions, new Random(1));
    List<Row> rows = Term.rows(group, positions.stream().map(bases::get).toList());
    return Sessions.load(
        backend, PointSpec.of(group, false), route.expectedMsms(), rows, positions::get);
  }
}
