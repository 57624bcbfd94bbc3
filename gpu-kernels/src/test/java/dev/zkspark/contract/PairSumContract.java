package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** MSMs with so many digits that a GPU sums them in pairs, which has cases that XYZZ has not. */
abstract class PairSumContract {
  /** With these, G1 has two rounds and G2 five. */
  private static final Windows NARROW = Windows.all(3);

  private static final int ROWS = 50_000;

  /** A prime, so that a repeated pool lines up with no slice or block. */
  private static final int POOL = 10_007;

  private final Backend backend;

  PairSumContract(Backend backend) {
    this.backend = backend;
  }

  /** Twice as many rows may be split between two lanes. */
  @EachGroup
  void infiniteEqualAndOppositePointsMeetInEveryRound(Group group) {
    Random random = new Random(1);
    List<Term> pool =
        Stream.generate(() -> new Term(random.nextInt(-2, 3), Term.random(group, random).scalar()))
            .limit(POOL)
            .toList();
    assertRepeated(group, NARROW, pool, ROWS);
    assertRepeated(group, NARROW, pool, 2 * ROWS);
  }

  /** The host plans its rounds as if every digit were there. */
  @EachGroup
  void farFewerPairsThanPlanned(Group group) {
    for (int nonZero : new int[] {0, 1, 2, 3, 129, 258}) {
      List<Term> pool =
          Term.withScalars(
              IntStream.range(0, ROWS)
                  .mapToObj(row -> row < nonZero ? BigInteger.ONE : BigInteger.ZERO)
                  .toList());
      assertRepeated(group, NARROW, pool, ROWS);
    }
  }

  /** BLS12-381's points (0, 2) and (0, -2) have the x of infinity as it is stored. */
  @Test
  void trustedPointsWhoseXIsZero() {
    Cases.assumeRuns(Curve.BLS12_381);
    Affine torsion = Outsiders.torsion(Group.BLS12_381_G1);
    List<Row> choices = IntStream.range(0, 3).mapToObj(k -> Row.of(times(torsion, k))).toList();
    int[] multiples = new Random(2).ints(ROWS, 0, 3).toArray();
    List<Row> rows = IntStream.of(multiples).mapToObj(choices::get).toList();
    assertEquals(
        times(torsion, IntStream.of(multiples).sum()), sum(Group.BLS12_381_G1, NARROW, rows));
  }

  /** Slices are ranges of rows here, and so share their buckets. */
  @Tag("large")
  @EachGroup
  void severalKeysAndTables(Group group) {
    int rows = 700_000;
    List<Term> points = Term.random(group, 500);
    Batch batch = Batch.random(group, points, rows, 0, 1, 3);
    PointSpec spec = PointSpec.of(group, false);
    for (Route route : List.of(Route.BASES, Route.PRECOMPUTED_BASES)) {
      try (Bases bases =
              Sessions.load(
                  backend, spec, route.expectedMsms(), Term.rows(group, points), row -> row);
          BatchSession session = backend.openBatch(bases, new BatchSpec(false, rows, 4))) {
        batch.submitTo(session, route);
        Batch.assertSums(session, 4, batch);
      }
    }
  }

  /** The sums of these 2^27 digits would take 12 GiB or more, which no session here has. */
  @Tag("large")
  @EachGroup
  void slicesShrinkToFitTheMemory(Group group) {
    assertRepeated(group, Windows.all(2), Term.random(group, POOL), 1 << 20);
  }

  /** Two entries a bucket, in buckets that the chunk before has filled. */
  @Tag("large")
  @EachGroup
  void sparseChunks(Group group) {
    assertRepeated(group, Windows.all(20), Term.random(group, POOL), 1 << 21);
  }

  private void assertRepeated(Group group, Windows windows, List<Term> pool, int rows) {
    assertEquals(expected(group, pool, rows), sum(group, windows, repeated(group, pool, rows)));
  }

  private static List<Row> repeated(Group group, List<Term> pool, int rows) {
    return Collections.nCopies(rows / pool.size() + 1, Term.rows(group, pool)).stream()
        .flatMap(List::stream)
        .limit(rows)
        .toList();
  }

  private static Affine expected(Group group, List<Term> pool, int rows) {
    return times(Term.sum(group, pool), rows / pool.size())
        .plus(Term.sum(group, pool.subList(0, rows % pool.size())));
  }

  private Affine sum(Group group, Windows windows, List<Row> rows) {
    MsmSpec spec = new MsmSpec(PointSpec.of(group, false), false, windows, rows.size());
    return Affine.from(Windows.combine(windows.bits(), Sessions.windowSums(backend, spec, rows)));
  }

  private static Affine times(Affine point, int factor) {
    return point.times(BigInteger.valueOf(factor));
  }
}
