package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import java.util.List;

/** One MSM on a back end, by one route. It starts with every check on. */
record Msm(Backend backend, Route route, PointSpec points, boolean reduceScalars) {
  private static final long BUCKET_BYTES = 16 << 20;

  static Msm on(Backend backend, Group group, Route route) {
    return new Msm(backend, route, PointSpec.of(group, true), false);
  }

  Msm reducingScalars() {
    return new Msm(backend, route, points, true);
  }

  Msm trustingSubgroup() {
    return new Msm(
        backend, route, new PointSpec(points.group(), points.slotBytes(), false), reduceScalars);
  }

  /** With slots that are just wide enough for {@code layout}. */
  Msm fitting(PointLayout layout) {
    Group group = points.group();
    return new Msm(
        backend,
        route,
        new PointSpec(group, layout.bytes(group), points.checkSubgroup()),
        reduceScalars);
  }

  void assertSum(List<Term> terms) {
    assertEquals(
        Term.sum(points.group(), terms),
        of(Term.rows(points.group(), terms)),
        () -> "the sum of " + terms.size() + " rows by " + route);
  }

  void assertRefuses(List<Row> rows, long row, Fault fault, String what) {
    BadRowException refusal = assertThrows(BadRowException.class, () -> of(rows), what);
    assertEquals(fault + " in row " + row, refusal.fault() + " in row " + refusal.row(), what);
  }

  Affine of(List<Row> rows) {
    return switch (route) {
      case STREAM -> streamed(rows);
      case BATCH -> batched(rows);
      case BASES, PRECOMPUTED_BASES -> overBases(rows);
    };
  }

  private Affine streamed(List<Row> rows) {
    int bits = WindowCost.bestBits(backend.device(), points.group(), rows.size(), BUCKET_BYTES);
    MsmSpec spec = new MsmSpec(points, reduceScalars, Windows.all(bits), rows.size());
    return Affine.from(Windows.combine(bits, Sessions.windowSums(backend, spec, rows)));
  }

  private Affine batched(List<Row> rows) {
    try (BatchSession session = backend.openBatch(points, oneKey(rows))) {
      return inRounds(
          session,
          rows.size(),
          (from, to) -> Sessions.submit(session, rows.subList(from, to), row -> 0));
    }
  }

  private Affine overBases(List<Row> rows) {
    try (Bases bases = Sessions.load(backend, points, route.expectedMsms(), rows, row -> row);
        BatchSession session = backend.openBatch(bases, oneKey(rows))) {
      return inRounds(
          session,
          rows.size(),
          (from, to) ->
              Sessions.submit(session, rows.subList(from, to), row -> 0, row -> from + row));
    }
  }

  private BatchSpec oneKey(List<Row> rows) {
    return new BatchSpec(reduceScalars, Math.max(1, rows.size()), 1);
  }

  /** A session may grant fewer rows than it was asked for. */
  private Affine inRounds(BatchSession session, int rows, Round round) {
    Affine sum = Affine.infinity(points.group());
    int from = 0;
    do {
      int to = from + Math.min(rows - from, session.capacity());
      try {
        round.submit(from, to);
        sum = sum.plus(Affine.from(session.sums(1).get(0)));
      } catch (BadRowException refusal) {
        throw new BadRowException(from + refusal.row(), refusal.fault());
      }
      session.clear();
      from = to;
    } while (from < rows);
    return sum;
  }

  private interface Round {
    void submit(int from, int to);
  }
}
