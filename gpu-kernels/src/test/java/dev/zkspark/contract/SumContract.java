package dev.zkspark.contract;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Inputs that have broken other MSM libraries. */
abstract class SumContract {

  private final Backend backend;
  private final Function<Group, List<Integer>> thresholds;

  SumContract(Backend backend, Function<Group, List<Integer>> thresholds) {
    this.backend = backend;
    this.thresholds = thresholds;
  }

  @EachRoute
  void fewRows(Group group, Route route) {
    for (int rows : new int[] {0, 1, 2, 31, 32, 33, 257}) {
      Msm.on(backend, group, route).assertSum(Term.random(group, rows));
    }
  }

  @Tag("large")
  @EachPlainRoute
  void rowsJustPastPowerOfTwo(Group group, Route route) {
    Msm.on(backend, group, route).trustingSubgroup().assertSum(Term.random(group, 4097));
  }

  @Tag("large")
  @EachPlainRoute
  void bothSidesOfEachThreshold(Group group, Route route) {
    for (int threshold : thresholds.apply(group)) {
      for (int rows = threshold - 1; rows <= threshold + 1; rows++) {
        List<Term> terms = Term.random(group, rows);
        Msm.on(backend, group, route)
            .assertSum(backend.device() == Device.CPU ? mostlyShort(terms) : terms);
      }
    }
  }

  /** A CPU's thresholds count rows and not digits, and a short scalar still makes its row count. */
  private static List<Term> mostlyShort(List<Term> terms) {
    return IntStream.range(0, terms.size())
        .mapToObj(
            row ->
                row % 16 == 0
                    ? terms.get(row)
                    : new Term(terms.get(row).log(), BigInteger.valueOf(row)))
        .toList();
  }

  @EachRoute
  void basesAtInfinity(Group group, Route route) {
    Msm msm = Msm.on(backend, group, route);
    msm.assertSum(List.of(Term.random(group, 1).get(0).atInfinity()));
    for (int every : new int[] {40, 39, 2, 1}) {
      List<Term> terms = Term.random(group, 40);
      for (int row = 0; row < terms.size(); row += every) {
        terms.set(row, terms.get(row).atInfinity());
      }
      msm.assertSum(terms);
    }
  }

  @EachRoute
  void oneRowRepeated(Group group, Route route) {
    for (int copies : new int[] {2, 33}) {
      Msm.on(backend, group, route)
          .assertSum(Collections.nCopies(copies, Term.random(group, 1).get(0)));
    }
  }

  @Tag("large")
  @EachPlainRoute
  void oneRowRepeatedManyTimes(Group group, Route route) {
    Msm.on(backend, group, route)
        .trustingSubgroup()
        .assertSum(Collections.nCopies(10_000, Term.random(group, 1).get(0)));
  }

  @EachRoute
  void oppositePointsInOneBucket(Group group, Route route) {
    Term term = Term.random(group, 1).get(0);
    Term other = new Term(7, term.scalar());
    Msm msm = Msm.on(backend, group, route);
    msm.assertSum(List.of(term, term.opposite()));
    msm.assertSum(List.of(term, term.opposite(), other));
    msm.assertSum(List.of(term, other, term.opposite()));
    msm.assertSum(List.of(term, term, term.opposite(), term.opposite(), term));
    msm.assertSum(List.of(term, new Term(term.log(), ModR.of(group).r().subtract(term.scalar()))));
  }

  /** The third point equals, or cancels, a sum that is no longer affine. */
  @EachRoute
  void pointsThatMeetTheSumOfTheirBucket(Group group, Route route) {
    BigInteger scalar = Term.random(group, 1).get(0).scalar();
    for (int third : new int[] {5, -5}) {
      Msm.on(backend, group, route)
          .assertSum(IntStream.of(2, 3, third, 11).mapToObj(log -> new Term(log, scalar)).toList());
    }
  }

  /** Running sums over the buckets meet equal and opposite points. */
  @EachRoute
  void equalAndOppositeBuckets(Group group, Route route) {
    for (int ratio : new int[] {1, -1}) {
      List<Term> terms =
          IntStream.rangeClosed(1, 32)
              .mapToObj(k -> new Term(k % 2 == 0 ? 9 : 9 * ratio, BigInteger.valueOf(k)))
              .toList();
      Msm.on(backend, group, route).assertSum(terms);
    }
  }

  @EachRoute
  void partitionsThatCancel(Group group, Route route) {
    List<Term> half = Term.random(group, 35);
    List<Term> opposites = half.stream().map(Term::opposite).toList();
    Msm msm = Msm.on(backend, group, route);
    msm.assertSum(half);
    msm.assertSum(opposites);
    msm.assertSum(Stream.concat(half.stream(), opposites.stream()).toList());
  }

  @EachRoute
  void skewedScalars(Group group, Route route) {
    assertSkewedSums(Msm.on(backend, group, route).trustingSubgroup(), 70);
  }

  @Tag("large")
  @EachGroup
  void manySkewedScalars(Group group) {
    assertSkewedSums(Msm.on(backend, group, Route.STREAM).trustingSubgroup(), 5000);
  }

  private static void assertSkewedSums(Msm msm, int rows) {
    Group group = msm.points().group();
    BigInteger minusOne = ModR.of(group).r().subtract(ONE);
    List<BigInteger> trivial = List.of(ZERO, ONE, minusOne);
    msm.assertSum(
        Term.withScalars(new Random(rows).ints(rows, 0, 3).mapToObj(trivial::get).toList()));
    for (BigInteger scalar : List.of(ZERO, ONE, minusOne, Term.random(group, 1).get(0).scalar())) {
      msm.assertSum(Term.withScalars(Collections.nCopies(rows, scalar)));
    }
  }

  @EachRoute
  void edgeScalars(Group group, Route route) {
    Msm.on(backend, group, route)
        .trustingSubgroup()
        .assertSum(Term.withScalars(EdgeValues.below(ModR.of(group).r())));
  }

  @EachRoute
  void scalarsOfOrderOrMoreAreReducedOnRequest(Group group, Route route) {
    for (BigInteger scalar : EdgeValues.unreducedScalars(group.curve())) {
      Msm.on(backend, group, route).reducingScalars().assertSum(List.of(new Term(3, scalar)));
    }
  }
}
