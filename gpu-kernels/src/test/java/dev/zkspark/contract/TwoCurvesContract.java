package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** One back end serves both curves, and never takes a value of one for a value of the other. */
abstract class TwoCurvesContract {
  private static final int ROWS = 4;

  private final Backend backend;

  TwoCurvesContract(Backend backend) {
    this.backend = backend;
  }

  private static Curve other(Curve curve) {
    return curve == Curve.BN254 ? Curve.BLS12_381 : Curve.BN254;
  }

  /** Equal sizes and equal small numbers, so that whatever is cached without its curve is found. */
  @Test
  void theCurvesTakeTurns() {
    Cases.assumeRuns(Curve.values());
    for (int round = 0; round < 2; round++) {
      for (int index = 0; index < 3; index++) {
        for (Curve curve : Curve.values()) {
          Kind kind = Kind.allOf(curve).get(index);
          Scaling coset = Scaling.geometric(kind.modR().fr(3), kind.modR().fr(5));
          Fft.of(kind, 2, 2).scaled(coset, coset).check(backend);
          Msm.on(backend, kind.group(), Route.values()[index + round])
              .assertSum(Term.random(kind.group(), 20));
        }
      }
    }
  }

  @Test
  void basesOfEveryGroupAreResidentTogether() {
    Cases.assumeRuns(Curve.values());
    Route route = Route.PRECOMPUTED_BASES;
    List<Term> terms = Term.random(Group.BN254_G1, 30);
    List<BasesPlan> plans =
        backend.planBases(
            Stream.of(Group.values())
                .map(
                    group ->
                        BasesSpec.of(PointSpec.of(group, true), terms.size(), route.expectedMsms()))
                .toList());
    assertEquals(List.of(Group.values()), plans.stream().map(plan -> plan.spec().group()).toList());
    assertTrue(plans.stream().mapToLong(BasesPlan::bytes).sum() <= backend.residentLimit());
    List<Bases> sets = new ArrayList<>();
    try {
      plans.forEach(
          plan ->
              sets.add(
                  Sessions.load(backend, plan, Term.rows(plan.spec().group(), terms), row -> row)));
      for (Bases bases : sets) {
        Batch batch = Batch.random(bases.group(), terms, 40, 0, 1);
        try (BatchSession session = backend.openBatch(bases, new BatchSpec(false, 40, 2))) {
          batch.submitTo(session, route);
          Batch.assertSums(session, 2, batch);
        }
      }
    } finally {
      sets.forEach(Bases::close);
    }
  }

  @EachKind
  void stepsRefuseTheOtherCurvesScalars(Kind kind) {
    Fft own = Fft.of(kind, 2, 1);
    Fft alien = Fft.of(Kind.scalars(other(kind.curve())), 2, 1);
    try (FftArray array = FftArray.open(backend, kind, ROWS)) {
      array.put(Signal.varied(kind));
      assertRefused(
          () -> alien.runOn(array),
          () -> own.withRoot(alien.root()).runOn(array),
          () -> own.scaledBefore(alien.before()).runOn(array),
          () -> own.scaledAfter(alien.after()).runOn(array),
          () -> Scaling.geometric(own.root(), alien.root()),
          () ->
              array
                  .session()
                  .input()
                  .weightedSum(ROWS, CombinationContract.powers(alien.kind().modR())),
          () -> VectorSpec.of(kind.column(), ROWS).with("alien", alien.kind().elements(), ROWS));
      array.assertHolds(Signal.varied(kind), "after the refusals");
    }
  }

  @EachCurve
  void scalarsRefuseTheOtherCurvesBasesAndDivisors(Curve curve) {
    Cases.assumeRuns(Curve.values());
    Group alien = other(curve).g1();
    VectorSpec spec =
        VectorSpec.of(new ScalarSpec(curve, false), ROWS)
            .with("sums", new ElementKind.Points(curve.g1()), 1);
    try (Bases bases =
            Sessions.load(
                backend,
                PointSpec.of(alien, true),
                1,
                Term.rows(alien, Term.random(alien, ROWS)),
                row -> row);
        VectorSession session = backend.openVectors(spec)) {
      ScalarVector scalars = session.scalarVector(VectorSpec.INPUT);
      assertRefused(
          () -> scalars.msm(1, bases, session.pointVector("sums")),
          () -> scalars.divide(ROWS, List.of(ModR.of(alien).fr(2))));
    }
  }

  @EachCurve
  void progressionsRefuseAStepOfTheOtherCurve(Curve curve) {
    byte[] out = new byte[2 * PointLayout.UNCOMPRESSED.bytes(curve.g1())];
    assertRefused(
        () ->
            backend.progression(
                Point.generator(curve.g1()), Point.generator(other(curve).g1()), out));
  }

  private static void assertRefused(Executable... uses) {
    for (int i = 0; i < uses.length; i++) {
      assertThrows(IllegalArgumentException.class, uses[i], "use " + i);
    }
  }
}
