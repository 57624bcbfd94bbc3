package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A bad row is refused, with the first fault of the first such row. */
abstract class FaultContract {
  private static final int MANY_ROWS = 100_000;
  private static final int NEIGHBOURS = 40;

  private final Backend backend;
  private final Function<Group, List<Integer>> thresholds;

  FaultContract(Backend backend, Function<Group, List<Integer>> thresholds) {
    this.backend = backend;
    this.thresholds = thresholds;
  }

  @EachPlainRoute
  void eachBadPointInEachLayout(Group group, Route route) {
    Msm msm = Msm.on(backend, group, route).fitting(Encodings.widest(group));
    int cases = 0;
    for (PointLayout layout : Encodings.layouts(group)) {
      for (Defect defect : Defect.all(group, layout)) {
        int row = cases++ % 3;
        msm.assertRefuses(
            rows(group, 3, Map.of(row, defect.row())), row, defect.fault(), defect.name());
      }
    }
  }

  @EachRoute
  void trustingTheSubgroupKeepsEveryOtherCheck(Group group, Route route) {
    Msm msm = Msm.on(backend, group, route).trustingSubgroup();
    for (Defect defect : Defect.all(group, PointLayout.UNCOMPRESSED)) {
      if (defect.fault() != Fault.NOT_IN_SUBGROUP) {
        msm.assertRefuses(List.of(defect.row()), 0, defect.fault(), defect.name());
      }
    }
    // Which point comes out is unspecified.
    assertTrue(msm.of(List.of(Row.of(Outsiders.outsideSubgroup(group)))).isOnCurve());
  }

  @EachRoute
  void scalarsOfOrderOrMore(Group group, Route route) {
    Msm msm = Msm.on(backend, group, route);
    for (ScalarLayout layout : ScalarLayout.values()) {
      for (BigInteger stored : EdgeValues.unreducedScalars(group.curve())) {
        Row bad = Row.of(Affine.generator(group)).withStoredScalar(layout, stored);
        msm.assertRefuses(
            rows(group, 3, Map.of(1, bad)),
            1,
            Fault.SCALAR_OUT_OF_RANGE,
            layout + " " + stored.toString(16));
      }
    }
  }

  @EachRoute
  void rowsThatAddNothingAreCheckedToo(Group group, Route route) {
    Msm msm = Msm.on(backend, group, route);
    Row timesZero =
        Row.of(Outsiders.lastRefused(group))
            .withStoredScalar(ScalarLayout.BIG_ENDIAN, BigInteger.ZERO);
    msm.assertRefuses(List.of(timesZero), 0, Outsiders.lastFault(group), "a zero scalar");
    msm.assertRefuses(
        List.of(withBadScalar(Affine.infinity(group))), 0, Fault.SCALAR_OUT_OF_RANGE, "infinity");
  }

  @EachRoute
  void thePointIsBlamedBeforeTheScalar(Group group, Route route) {
    Msm msm = Msm.on(backend, group, route);
    msm.assertRefuses(
        List.of(withBadScalar(Outsiders.offCurve(group))), 0, Fault.NOT_ON_CURVE, "off the curve");
    msm.assertRefuses(
        List.of(withBadScalar(Outsiders.lastRefused(group))),
        0,
        Outsiders.lastFault(group),
        "the last check of a point");
  }

  @EachPlainRoute
  void theFirstBadRowWins(Group group, Route route) {
    assertFirstWins(Msm.on(backend, group, route), 70, 31, 65);
  }

  @Tag("large")
  @EachPlainRoute
  void theFirstBadRowWinsAmongMany(Group group, Route route) {
    assertFirstWins(Msm.on(backend, group, route), MANY_ROWS, 70_001, 70_040);
  }

  /** Each check may be a pass of its own, so each gets to come before and after each other. */
  private static void assertFirstWins(Msm msm, int count, int first, int second) {
    Group group = msm.points().group();
    Map<Fault, Row> bad =
        new TreeMap<>(Map.of(Fault.NOT_ON_CURVE, Row.of(Outsiders.offCurve(group))));
    bad.put(Outsiders.lastFault(group), Row.of(Outsiders.lastRefused(group)));
    // Bases are loaded, and so refused, before any scalar is seen.
    if (msm.route() != Route.BASES) {
      bad.put(Fault.SCALAR_OUT_OF_RANGE, withBadScalar(Affine.generator(group)));
    }
    bad.forEach(
        (fault, row) -> {
          Map<Integer, Row> placed = new HashMap<>(Map.of(first, row));
          bad.values().forEach(later -> placed.put(second + placed.size(), later));
          msm.assertRefuses(rows(group, count, placed), first, fault, "before every other fault");
        });
  }

  @Tag("large")
  @EachPlainRouteWithOutsiders
  void onePointOfSmallOrderAmongMany(Group group, Route route) {
    List<Row> rows =
        rows(group, MANY_ROWS, Map.of(MANY_ROWS - 1, Row.of(Outsiders.torsion(group))));
    Msm.on(backend, group, route)
        .assertRefuses(rows, MANY_ROWS - 1, Fault.NOT_IN_SUBGROUP, "the last row");
  }

  /** Their sum is in the subgroup, so a check of sums alone would let them through. */
  @Tag("large")
  @EachPlainRouteWithOutsiders
  void torsionThatCancelsAmongMany(Group group, Route route) {
    Affine torsion = Outsiders.torsion(group);
    Map<Integer, Row> pair =
        Map.of(
            12_344, Row.of(Multiples.of(group, 5).plus(torsion)),
            12_345, Row.of(Multiples.of(group, 8).plus(torsion.negate())));
    Msm.on(backend, group, route)
        .assertRefuses(
            rows(group, MANY_ROWS, pair), 12_344, Fault.NOT_IN_SUBGROUP, "the first of the pair");
  }

  @Tag("large")
  @EachPlainRoute
  void theLastRowOnBothSidesOfEachThreshold(Group group, Route route) {
    Row bad =
        Row.of(
            Outsiders.exist(group)
                ? Affine.generator(group).plus(Outsiders.torsion(group))
                : Outsiders.offCurve(group));
    for (int threshold : thresholds.apply(group)) {
      for (int count = threshold - 1; count <= threshold + 1; count++) {
        Msm.on(backend, group, route)
            .assertRefuses(
                rows(group, count, Map.of(count - 1, bad)),
                count - 1,
                Outsiders.lastFault(group),
                count + " rows");
      }
    }
  }

  /** A quick test of the subgroup could be blind to one prime of the cofactor. */
  @EachPlainRouteWithOutsiders
  void pairsOfEachSmallOrderThatCancel(Group group, Route route) {
    for (Affine torsion : Outsiders.ofSmallOrders(group)) {
      Map<Integer, Row> pair =
          Map.of(1, Row.of(Multiples.of(group, 5).plus(torsion)), 2, Row.of(torsion.negate()));
      Msm.on(backend, group, route)
          .assertRefuses(rows(group, 4, pair), 1, Fault.NOT_IN_SUBGROUP, torsion.toString());
    }
  }

  /** BN254's G1 is the whole curve. These points come from their x, and not from the generator. */
  @ParameterizedTest
  @EnumSource(Route.class)
  void withoutACofactorEveryCurvePointIsAccepted(Route route) {
    Cases.assumeRuns(Curve.BN254);
    Group group = Group.BN254_G1;
    List<Affine> points = Outsiders.curvePoints(group).limit(600).toList();
    assertEquals(
        points.stream().reduce(Affine::plus).orElseThrow(),
        Msm.on(backend, group, route).of(points.stream().map(Row::of).toList()));
  }

  @EachRoute
  void refusalLeavesTheBackendUsable(Group group, Route route) {
    Msm msm = Msm.on(backend, group, route);
    msm.assertRefuses(
        rows(group, 20, Map.of(9, Row.of(Outsiders.offCurve(group)))),
        9,
        Fault.NOT_ON_CURVE,
        "off the curve");
    msm.assertSum(Term.random(group, 20));
  }

  private static Row withBadScalar(Affine point) {
    return Row.of(point).withStoredScalar(ScalarLayout.BIG_ENDIAN, ModR.of(point.group()).r());
  }

  /**
   * Good rows around the bad ones. In a long list, most rows far from a bad one are infinity, which
   * is quick to check.
   */
  private static List<Row> rows(Group group, int count, Map<Integer, Row> bad) {
    List<Row> rows = new ArrayList<>(Collections.nCopies(count, Row.of(Affine.infinity(group))));
    Random random = new Random(count);
    IntStream near =
        bad.keySet().stream()
            .flatMapToInt(row -> IntStream.range(row - NEIGHBOURS, row + NEIGHBOURS));
    IntStream far = IntStream.iterate(0, row -> row < count, row -> row + 1 + count / 12);
    IntStream.concat(near.sorted().distinct(), far)
        .filter(row -> row >= 0 && row < count)
        .forEach(row -> rows.set(row, Term.random(group, random).row(group)));
    bad.forEach(rows::set);
    return rows;
  }
}
