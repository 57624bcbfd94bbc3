package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Vector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.function.Executable;

/** A session's vectors are apart from each other, and each step refuses what does not fit. */
abstract class VectorSessionContract {
  private static final int ROWS = 8;

  private final Backend backend;

  VectorSessionContract(Backend backend) {
    this.backend = backend;
  }

  /** The first elements of any vector, which must be the encodings of these values. */
  static void assertHolds(Vector vector, int rows, IntFunction<BigInteger> value, String what) {
    Kind kind = new Kind(vector.kind());
    byte[] actual =
        vector instanceof PointVector points
            ? points.readFirst(rows, PointLayout.UNCOMPRESSED)
            : ((ScalarVector) vector).readFirst(rows);
    assertArrayEquals(
        Bytes.join(IntStream.range(0, rows).mapToObj(value).map(kind::encode).toList()),
        actual,
        what);
  }

  /** An input, and a vector of each kind, which has the kind's name. */
  private static VectorSpec withEveryKind(Kind input, int rows) {
    VectorSpec spec = VectorSpec.of(input.column(), ROWS);
    for (Kind kind : Kind.allOf(input.curve())) {
      spec = spec.with(kind.toString(), kind.elements(), rows);
    }
    return spec;
  }

  @EachKind
  void appendedRowsFollowAllRowsGivenSinceTheLastClear(Kind kind) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, kind, ROWS)) {
      array.append(signal, 0, 2);
      array.put(2, row -> 7 - 5 * row, row -> signal.encoded(7 - 5 * row));
      array.session().append();
      array.append(signal, 4, 5);
      array.read(1, row -> 7);
      array.append(signal, 5, 7);
      assertHolds(
          array.session().input(),
          ROWS,
          at -> at == 3 ? BigInteger.ZERO : signal.value(at),
          "mixed");
      array.session().clear();
      array.append(signal, 3, 4);
      assertHolds(
          array.session().input(),
          ROWS,
          at -> at == 0 ? signal.value(3) : BigInteger.ZERO,
          "cleared");
    }
  }

  @Tag("large")
  @EachKind
  void moreRowsAreAppendedThanAColumnHolds(Kind kind) {
    int rows = FftArrayContract.severalColumns(backend, kind) / 2;
    Signal signal = Signal.varied(kind);
    ColumnSpec trusted = kind.isScalars() ? kind.column() : PointSpec.of(kind.group(), false);
    try (FftArray array = FftArray.open(backend, trusted, rows)) {
      array.append(signal, 0, rows);
      array.assertHolds(signal, "appended");
    }
  }

  @EachKind
  void badRowsAreCountedOverAppendedAndSubmittedRows(Kind kind) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, withEveryKind(kind, ROWS))) {
      Executable use =
          () -> {
            array.append(signal, 0, 2);
            array.put(3, row -> 7 - row, signal::encoded);
            array.stage(FftFaultContract.bad(kind));
            array.session().append();
            array
                .session()
                .vector(kind.toString())
                .regroup(array.session().input(), Regrouping.copy(ROWS));
          };
      assertEquals(5, assertThrows(BadRowException.class, use).row());
    }
  }

  @EachKind
  void vectorsOfOneKindKeepTheirOwnElements(Kind kind) {
    Signal signal = Signal.varied(kind);
    Fft fft = Fft.of(kind, 3, 1);
    VectorSpec spec = withEveryKind(kind, ROWS).with("long", kind.elements(), 2 * ROWS + 1);
    try (FftArray array = FftArray.open(backend, spec)) {
      Vector copy = array.session().vector(kind.toString());
      Vector transformed = array.session().vector("long");
      array.put(signal);
      copy.regroup(array.session().input(), Regrouping.copy(ROWS));
      transformed.regroup(copy, new Regrouping(1, ROWS, 1, ROWS, 2 * ROWS + 1));
      transformed.transform(fft.toTransform());
      array.assertHolds(signal, "after another vector's transform");
      array.session().clear();
      assertHolds(copy, ROWS, signal::value, "the copy");
      assertHolds(
          transformed,
          2 * ROWS + 1,
          at -> at < ROWS ? fft.output(signal, at) : BigInteger.ZERO,
          "the transform");
      Weights powers = CombinationContract.powers(kind.modR());
      assertEquals(
          kind.sum(signal.evaluate(0, ROWS, ModR.number(powers.perIndex()))),
          Affine.from(copy.weightedSum(ROWS, powers)));
      array.session().input().regroup(transformed, Regrouping.copy(ROWS));
      array.assertHolds(ROWS, row -> row, at -> kind.encode(fft.output(signal, at)), "copied back");
    }
  }

  @EachKind
  void regroupingDealsPadsAndCuts(Kind kind) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, withEveryKind(kind, 2 * ROWS))) {
      array.put(signal);
      Vector dealt = array.session().vector(kind.toString());
      dealt.regroup(array.session().input(), new Regrouping(2, 4, 2, 2, 3));
      int[] sources = {0, 2, -1, 1, 3, -1, 4, 6, -1, 5, 7, -1};
      assertHolds(
          dealt,
          sources.length,
          at -> sources[at] < 0 ? BigInteger.ZERO : signal.value(sources[at]),
          "dealt");
      Vector input = array.session().input();
      input.regroup(input, new Regrouping(2, 4, 1, 3, 4));
      assertHolds(
          input, ROWS, at -> at % 4 == 3 ? BigInteger.ZERO : signal.value(at), "cut in place");
    }
  }

  @EachKind
  void everyVectorHasItsRowsForEachProblemOfTheBatch(Kind kind) {
    try (VectorSession session = backend.openVectors(withEveryKind(kind, 5).inBatchesOf(3))) {
      assertEquals(3, session.batch());
      assertEquals(
          List.of(kind.elements(), 3 * ROWS),
          List.of(session.input().kind(), session.input().size()));
      for (Kind other : Kind.allOf(kind.curve())) {
        Vector vector = session.vector(other.toString());
        assertEquals(List.of(other.elements(), 3 * 5), List.of(vector.kind(), vector.size()));
      }
    }
  }

  @EachCurve
  void pointsFillArraysOfAnyLengths(Curve curve) {
    Kind kind = Kind.of(curve.g1());
    List<byte[]> cycle =
        IntStream.range(0, 7).mapToObj(i -> kind.encode(BigInteger.valueOf(i))).toList();
    // The third array takes a GPU more than one copy, and the fourth starts in the midst of one.
    List<Integer> lengths = List.of(3, 0, 17_000, 128, 0, 1);
    int rows = lengths.stream().mapToInt(Integer::intValue).sum();
    List<byte[]> points = IntStream.range(0, rows).mapToObj(i -> cycle.get(i % 7)).toList();
    List<byte[]> targets = lengths.stream().map(n -> new byte[n * cycle.get(0).length]).toList();
    try (VectorSession session =
        backend.openVectors(VectorSpec.of(PointSpec.of(curve.g1(), false), rows))) {
      for (byte[] point : points) {
        if (session.points().size() == session.points().capacity()) {
          session.append();
        }
        session.points().add(PointLayout.UNCOMPRESSED, point);
      }
      session.append();
      session.pointVector(VectorSpec.INPUT).readFirst(targets, PointLayout.UNCOMPRESSED);
    }
    assertArrayEquals(Bytes.join(points), Bytes.join(targets));
  }

  @EachCurve
  void runsOfScalarsMeetBasesWithoutLeavingTheSession(Curve curve) {
    Kind kind = Kind.scalars(curve);
    Signal signal = Signal.varied(kind);
    List<Term> points = Term.random(curve.g1(), ROWS / 2);
    for (Route route : List.of(Route.BASES, Route.PRECOMPUTED_BASES)) {
      try (Bases bases = load(curve.g1(), route, points);
          FftArray array = FftArray.open(backend, withEveryKind(kind, ROWS))) {
        array.put(signal);
        PointVector sums = array.session().pointVector(Kind.of(curve.g1()).toString());
        array.session().scalarVector(VectorSpec.INPUT).msm(2, bases, sums);
        IntFunction<BigInteger> sum =
            run ->
                Term.logOfSum(
                    IntStream.range(0, points.size())
                        .mapToObj(
                            i ->
                                new Term(
                                    points.get(i).log(),
                                    signal.value((long) run * points.size() + i)))
                        .toList());
        assertHolds(sums, 2, sum, route.toString());
        for (PointLayout layout : Encodings.layouts(curve.g1())) {
          assertArrayEquals(
              Encodings.point(layout, kind.sum(sum.apply(0))),
              sums.readFirst(1, layout),
              layout.name());
        }
      }
    }
  }

  @EachKind
  void stepsRefuseOtherKindsAndRanges(Kind kind) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, withEveryKind(kind, 2 * ROWS))) {
      array.put(signal);
      VectorSession session = array.session();
      Vector input = session.input();
      Vector longer = session.vector(kind.toString());
      assertThrows(RuntimeException.class, () -> session.vector("undeclared"));
      assertThrows(
          RuntimeException.class, () -> session.pointVector(Kind.scalars(kind.curve()).toString()));
      assertThrows(
          RuntimeException.class, () -> session.scalarVector(Kind.of(kind.group()).toString()));
      assertThrows(
          IllegalArgumentException.class,
          () -> input.regroup(input, new Regrouping(1, 4, 2, 2, 2)));
      for (Kind other : Kind.allOf(kind.curve())) {
        if (!other.equals(kind)) {
          Vector stranger = session.vector(other.toString());
          assertThrows(
              IllegalArgumentException.class, () -> stranger.regroup(input, Regrouping.copy(1)));
          assertThrows(
              IllegalArgumentException.class, () -> input.regroup(stranger, Regrouping.copy(1)));
        }
      }
      assertOutOfRange(
          () -> input.regroup(longer, Regrouping.copy(ROWS + 1)),
          () -> longer.regroup(input, Regrouping.copy(ROWS + 1)),
          () -> input.transform(Fft.of(kind, 4, 1).toTransform()),
          () -> input.transform(Fft.of(kind, 0, ROWS + 1).toTransform()),
          () -> input.weightedSum(ROWS + 1, CombinationContract.powers(kind.modR())),
          () -> assertHolds(input, ROWS + 1, signal::value, "beyond the end"));
      array.assertHolds(signal, "after the refusals");
    }
  }

  /** On a GPU, such a position would reach the memory of another vector or another session. */
  @EachKind
  void positionsOutsideTheInputAreRefused(Kind kind) {
    Signal signal = Signal.varied(kind);
    List<Consumer<FftArray>> uses =
        new ArrayList<>(List.of(array -> array.append(signal, 0, ROWS + 1)));
    for (int position : new int[] {-1, ROWS}) {
      uses.add(array -> array.put(1, row -> position, signal::encoded));
      uses.add(array -> array.read(1, row -> position));
    }
    for (Consumer<FftArray> use : uses) {
      try (FftArray array = FftArray.open(backend, withEveryKind(kind, ROWS))) {
        assertOutOfRange(() -> use.accept(array));
      }
    }
  }

  @EachCurve
  void stepsOfScalarsRefuseOtherGroupsAndRanges(Curve curve) {
    Kind kind = Kind.scalars(curve);
    List<Term> points = Term.random(curve.g1(), 2);
    try (Bases inG1 = load(curve.g1(), Route.BASES, points);
        Bases inG2 = load(curve.g2(), Route.BASES, points);
        FftArray array =
            FftArray.open(
                backend,
                withEveryKind(kind, 2).with("many", Kind.of(curve.g1()).elements(), ROWS))) {
      array.put(Signal.varied(kind));
      ScalarVector scalars = array.session().scalarVector(VectorSpec.INPUT);
      PointVector g1 = array.session().pointVector(Kind.of(curve.g1()).toString());
      PointVector g2 = array.session().pointVector(Kind.of(curve.g2()).toString());
      assertThrows(IllegalArgumentException.class, () -> scalars.msm(1, inG1, g2));
      assertThrows(IllegalArgumentException.class, () -> scalars.msm(1, inG2, g1));
      assertThrows(IllegalArgumentException.class, () -> scalars.msm(1, inG2, g2));
      assertOutOfRange(
          () -> scalars.msm(3, inG1, g1),
          () -> scalars.msm(5, inG1, array.session().pointVector("many")),
          () -> scalars.divide(ROWS, Collections.nCopies(2, kind.modR().fr(1))));
      array.assertHolds(Signal.varied(kind), "after the refusals");
    }
  }

  @EachKind
  void twoVectorsCannotShareAName(Kind kind) {
    VectorSpec spec = VectorSpec.of(kind.column(), ROWS).with("work", kind.elements(), ROWS);
    for (String name : List.of(VectorSpec.INPUT, "work")) {
      assertThrows(IllegalArgumentException.class, () -> spec.with(name, kind.elements(), 1));
    }
  }

  private Bases load(Group group, Route route, List<Term> points) {
    return Sessions.load(
        backend,
        PointSpec.of(group, true),
        route.expectedMsms(),
        Term.rows(group, points),
        row -> row);
  }

  private static void assertOutOfRange(Executable... steps) {
    for (int i = 0; i < steps.length; i++) {
      assertThrows(IndexOutOfBoundsException.class, steps[i], "step " + i);
    }
  }
}
