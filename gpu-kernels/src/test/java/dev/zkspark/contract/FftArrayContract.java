package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Elements enter and leave a vector session by position. */
abstract class FftArrayContract {
  private final Backend backend;

  FftArrayContract(Backend backend) {
    this.backend = backend;
  }

  /** Enough to fill the largest staging column twice, and to start a third time. */
  static int severalColumns(Backend backend, Kind kind) {
    try (FftArray array = FftArray.open(backend, kind, kind.isScalars() ? 1 << 20 : 1 << 16)) {
      return 2 * array.capacity() + 3;
    }
  }

  @EachKind
  void rowsAreScatteredAndGathered(Kind kind) {
    checkScattering(kind, 1);
    checkScattering(kind, 101);
  }

  @EachGroup
  void pointsAreReadInEveryLayout(Group group) {
    List<Affine> points =
        Stream.of(1, -1, 0, 77, -77).map(log -> Multiples.of(group, log)).toList();
    PointSpec widest = new PointSpec(group, Encodings.widest(group).bytes(group), true);
    try (FftArray array = FftArray.open(backend, widest, points.size())) {
      array.put(points.size(), row -> row, row -> Row.of(points.get(row)).point());
      for (PointLayout layout : Encodings.layouts(group)) {
        byte[] expected = Bytes.join(points.stream().map(p -> Encodings.point(layout, p)).toList());
        assertEquals(
            ByteBuffer.wrap(expected), array.session().read(points.size(), layout), layout.name());
      }
    }
  }

  @EachCurve
  void scalarsAreReadInEveryLayout(Curve curve) {
    Kind kind = Kind.scalars(curve);
    List<BigInteger> values =
        List.of(
            BigInteger.ZERO,
            BigInteger.ONE,
            kind.modR().r().subtract(BigInteger.ONE),
            KnownSetup.tau(curve));
    try (FftArray array = FftArray.open(backend, kind, values.size())) {
      array.put(values.size(), row -> row, row -> kind.encode(values.get(row)));
      for (ScalarLayout layout : ScalarLayout.values()) {
        byte[] expected =
            Bytes.join(values.stream().map(v -> Encodings.scalar(curve, layout, v)).toList());
        assertEquals(
            ByteBuffer.wrap(expected), array.session().read(values.size(), layout), layout.name());
      }
    }
  }

  @Tag("large")
  @EachKind
  void moreRowsThanAColumnHolds(Kind kind) {
    checkScattering(kind, severalColumns(backend, kind));
  }

  /** The number of rows is odd, so doubling permutes them. */
  private void checkScattering(Kind kind, int rows) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, kind, rows)) {
      array.put(rows, row -> 2 * row % rows, row -> signal.encoded(2 * row % rows));
      array.assertHolds(rows, row -> rows - 1 - row, signal::encoded, "backwards");
      array.assertHolds(7, row -> rows / 2, signal::encoded, "repeatedly");
    }
  }

  /** The session before it has left its values in the back end's memory. */
  @EachKind
  void positionsLeftOutAreZero(Kind kind) {
    Fft fft = Fft.of(kind, 3, 2);
    try (FftArray earlier = FftArray.open(backend, kind, fft.rows())) {
      fft.check(earlier, Signal.varied(kind));
    }
    try (FftArray array = FftArray.open(backend, kind, fft.rows())) {
      checkSparseTransform(array, kind, fft);
    }
    try (FftArray array = FftArray.open(backend, kind, fft.rows())) {
      array.assertHolds(Signal.of(kind, 0), "at first");
    }
  }

  /** One transform, or two, may leave the array in another place than it started in. */
  @EachKind
  void clearingZeroesEverything(Kind kind) {
    Fft fft = Fft.of(kind, kind.isScalars() ? 11 : 3, 2);
    try (FftArray array = FftArray.open(backend, kind, fft.rows() + 5)) {
      for (int transforms = 0; transforms < 3; transforms++) {
        array.put(Signal.varied(kind));
        for (int i = 0; i < transforms; i++) {
          fft.runOn(array);
        }
        array.session().clear();
        array.assertHolds(Signal.of(kind, 0), "cleared after " + transforms + " transforms");
        checkSparseTransform(array, kind, fft);
        array.session().clear();
      }
    }
  }

  @EachKind
  void wipingZeroesEverything(Kind kind) {
    try (FftArray array = FftArray.open(backend, kind, 9)) {
      array.put(Signal.varied(kind));
      array.assertHolds(Signal.varied(kind), "before");
      array.session().wipe();
      array.assertHolds(Signal.of(kind, 0), "wiped");
    }
  }

  private static void checkSparseTransform(FftArray array, Kind kind, Fft fft) {
    Signal sparse = Signal.of(kind, 0, 9, 0);
    array.put((fft.rows() + 1) / 3, row -> 3 * row + 1, row -> sparse.encoded(1));
    fft.runOn(array);
    int[] samples = fft.samples();
    array.assertHolds(
        samples.length, row -> samples[row], at -> kind.encode(fft.output(sparse, at)), "sparse");
  }

  @EachKind
  void someRowsAreReplacedAfterATransform(Kind kind) {
    try (FftArray array = FftArray.open(backend, kind, 2)) {
      array.put(Signal.of(kind, 5, 3));
      Fft.of(kind, 1, 1).runOn(array);
      array.put(1, row -> 1, row -> kind.encode(BigInteger.ONE));
      array.assertHolds(Signal.of(kind, 8, 1), "replaced");
      Fft.of(kind, 1, 1).runOn(array);
      array.assertHolds(Signal.of(kind, 9, 7), "transformed again");
    }
  }

  @EachCurve
  void scalarLayoutsMix(Curve curve) {
    Kind kind = Kind.scalars(curve);
    List<BigInteger> values = EdgeValues.below(kind.modR().r());
    ScalarLayout[] layouts = ScalarLayout.values();
    int rows = values.size() * layouts.length;
    IntFunction<BigInteger> value = row -> values.get(row / layouts.length);
    try (FftArray array = FftArray.open(backend, kind, rows)) {
      array.submit(
          rows,
          row -> row,
          row -> {
            ScalarLayout layout = layouts[row % layouts.length];
            array
                .session()
                .scalars()
                .add(layout, Encodings.scalar(curve, layout, value.apply(row)));
          });
      array.assertHolds(rows, row -> row, at -> kind.encode(value.apply(at)), "decoded");
    }
  }

  @EachGroup
  void pointLayoutsMix(Group group) {
    List<PointLayout> layouts = Encodings.layouts(group);
    PointSpec points = new PointSpec(group, Encodings.widest(group).bytes(group), true);
    int rows = 3 * layouts.size();
    try (FftArray array = FftArray.open(backend, points, rows)) {
      array.submit(
          rows,
          row -> row,
          row -> {
            PointLayout layout = layouts.get(row / 3);
            Row.of(layout, Encodings.point(layout, Multiples.of(group, row % 3 - 1)))
                .stagePoint(array.session().points());
          });
      array.assertHolds(Signal.of(Kind.of(group), -1, 0, 1), "decoded");
    }
  }

  /** An element that is read is then wider than a slot. */
  @EachGroup
  void slotsMayFitOnlyCompressedPoints(Group group) {
    PointLayout layout = PointLayout.COMPRESSED;
    byte[] generator = Encodings.point(layout, Affine.generator(group));
    PointSpec spec = new PointSpec(group, layout.bytes(group), false);
    try (FftArray array = FftArray.open(backend, spec, 300)) {
      array.submit(
          array.rows(), row -> row, row -> array.session().points().add(layout, generator));
      array.assertHolds(Signal.of(Kind.of(group), 1), "decompressed");
    }
  }

  @EachKind
  void thereIsOneColumn(Kind kind) {
    try (FftArray array = FftArray.open(backend, kind, 1)) {
      if (kind.isScalars()) {
        assertEquals(array.capacity(), array.session().scalars().capacity());
        assertThrows(RuntimeException.class, array.session()::points);
      } else {
        assertEquals(array.capacity(), array.session().points().capacity());
        assertThrows(RuntimeException.class, array.session()::scalars);
      }
    }
  }

  @EachCurve
  void threadsHaveTheirOwnArrays(Curve curve) throws Exception {
    ConcurrencyContract.inParallel(
        thread -> {
          Kind kind = Kind.allOf(curve).get(thread % 3);
          int logSize = (kind.isScalars() ? 11 : 3) + thread / 3;
          Fft.of(kind, logSize, 2).inEveryOrder().forEach(fft -> fft.check(backend));
        });
  }
}
