package dev.zkspark.contract;

import static dev.zkspark.contract.Element.R;
import static dev.zkspark.contract.ElementKind.SCALARS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Elements enter and leave an FFT session by position. */
abstract class FftArrayContract {
  private final Backend backend;

  FftArrayContract(Backend backend) {
    this.backend = backend;
  }

  /** Enough to fill the largest staging column twice, and to start a third time. */
  static int severalColumns(Backend backend, ElementKind kind) {
    try (FftArray array = FftArray.open(backend, kind.spec(kind == SCALARS ? 1 << 20 : 1 << 16))) {
      return 2 * array.capacity() + 3;
    }
  }

  @EachKind
  void rowsAreScatteredAndGathered(ElementKind kind) {
    checkScattering(kind, 1);
    checkScattering(kind, 101);
  }

  @EachGroup
  void pointsAreReadInEveryLayout(Group group) {
    List<Affine> points =
        Stream.of(1, -1, 0, 77, -77).map(log -> Multiples.of(group, log)).toList();
    PointSpec widest = new PointSpec(group, PointLayout.EIP2537.bytes(group), true);
    try (FftArray array = FftArray.open(backend, new FftSpec(widest, false, points.size()))) {
      array.put(points.size(), row -> row, row -> Row.of(points.get(row)).point());
      for (PointLayout layout : PointLayout.values()) {
        byte[] expected = Bytes.join(points.stream().map(p -> Encodings.point(layout, p)).toList());
        assertEquals(
            ByteBuffer.wrap(expected), array.session().read(points.size(), layout), layout.name());
      }
    }
  }

  @Test
  void scalarsAreReadInEveryLayout() {
    List<BigInteger> values =
        List.of(
            BigInteger.ZERO, BigInteger.ONE, Element.R.subtract(BigInteger.ONE), KnownSetup.TAU);
    try (FftArray array = FftArray.open(backend, SCALARS.spec(values.size()))) {
      array.put(values.size(), row -> row, row -> SCALARS.encode(values.get(row)));
      for (ScalarLayout layout : ScalarLayout.values()) {
        byte[] expected =
            Bytes.join(values.stream().map(v -> Encodings.scalar(layout, v)).toList());
        assertEquals(
            ByteBuffer.wrap(expected), array.session().read(values.size(), layout), layout.name());
      }
    }
  }

  @Tag("large")
  @EachKind
  void moreRowsThanAColumnHolds(ElementKind kind) {
    checkScattering(kind, severalColumns(backend, kind));
  }

  /** The number of rows is odd, so doubling permutes them. */
  private void checkScattering(ElementKind kind, int rows) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, kind.spec(rows))) {
      array.put(rows, row -> 2 * row % rows, row -> signal.encoded(2 * row % rows));
      array.assertHolds(rows, row -> rows - 1 - row, signal::encoded, "backwards");
      array.assertHolds(7, row -> rows / 2, signal::encoded, "repeatedly");
    }
  }

  /** The session before it has left its values in the back end's memory. */
  @EachKind
  void positionsLeftOutAreZero(ElementKind kind) {
    Fft fft = Fft.of(3, 2);
    try (FftArray earlier = FftArray.open(backend, kind.spec(fft.rows()))) {
      fft.check(earlier, Signal.varied(kind));
    }
    try (FftArray array = FftArray.open(backend, kind.spec(fft.rows()))) {
      checkSparseTransform(array, kind, fft);
    }
    try (FftArray array = FftArray.open(backend, kind.spec(fft.rows()))) {
      array.assertHolds(Signal.of(kind, 0), "at first");
    }
  }

  /** One transform, or two, may leave the array in another place than it started in. */
  @EachKind
  void clearingZeroesEverything(ElementKind kind) {
    Fft fft = Fft.of(kind == SCALARS ? 11 : 3, 2);
    try (FftArray array = FftArray.open(backend, kind.spec(fft.rows() + 5))) {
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

  private static void checkSparseTransform(FftArray array, ElementKind kind, Fft fft) {
    Signal sparse = Signal.of(kind, 0, 9, 0);
    array.put((fft.rows() + 1) / 3, row -> 3 * row + 1, row -> sparse.encoded(1));
    fft.runOn(array);
    int[] samples = fft.samples(kind);
    array.assertHolds(
        samples.length, row -> samples[row], at -> kind.encode(fft.output(sparse, at)), "sparse");
  }

  @EachKind
  void someRowsAreReplacedAfterATransform(ElementKind kind) {
    try (FftArray array = FftArray.open(backend, kind.spec(2))) {
      array.put(Signal.of(kind, 5, 3));
      Fft.of(1, 1).runOn(array);
      array.put(1, row -> 1, row -> kind.encode(BigInteger.ONE));
      array.assertHolds(Signal.of(kind, 8, 1), "replaced");
      Fft.of(1, 1).runOn(array);
      array.assertHolds(Signal.of(kind, 9, 7), "transformed again");
    }
  }

  @Test
  void scalarLayoutsMix() {
    List<BigInteger> values = EdgeValues.below(R);
    ScalarLayout[] layouts = ScalarLayout.values();
    int rows = values.size() * layouts.length;
    IntFunction<BigInteger> value = row -> values.get(row / layouts.length);
    try (FftArray array = FftArray.open(backend, SCALARS.spec(rows))) {
      array.submit(
          rows,
          row -> row,
          row -> {
            ScalarLayout layout = layouts[row % layouts.length];
            array.session().scalars().add(layout, Encodings.scalar(layout, value.apply(row)));
          });
      array.assertHolds(rows, row -> row, at -> SCALARS.encode(value.apply(at)), "decoded");
    }
  }

  @EachGroup
  void pointLayoutsMix(Group group) {
    PointLayout[] layouts = PointLayout.values();
    PointSpec points = new PointSpec(group, PointLayout.EIP2537.bytes(group), true);
    int rows = 3 * layouts.length;
    try (FftArray array = FftArray.open(backend, new FftSpec(points, false, rows))) {
      array.submit(
          rows,
          row -> row,
          row -> {
            PointLayout layout = layouts[row / 3];
            Row.of(layout, Encodings.point(layout, Multiples.of(group, row % 3 - 1)))
                .stagePoint(array.session().points());
          });
      array.assertHolds(Signal.of(ElementKind.of(group), -1, 0, 1), "decoded");
    }
  }

  /** An element that is read is then wider than a slot. */
  @EachGroup
  void slotsMayFitOnlyCompressedPoints(Group group) {
    PointLayout layout = PointLayout.ZCASH_COMPRESSED;
    byte[] generator = Encodings.point(layout, Affine.generator(group));
    FftSpec spec = new FftSpec(new PointSpec(group, layout.bytes(group), false), false, 300);
    try (FftArray array = FftArray.open(backend, spec)) {
      array.submit(spec.rows(), row -> row, row -> array.session().points().add(layout, generator));
      array.assertHolds(Signal.of(ElementKind.of(group), 1), "decompressed");
    }
  }

  @EachKind
  void thereIsOneColumn(ElementKind kind) {
    try (FftArray array = FftArray.open(backend, kind.spec(1))) {
      if (kind == SCALARS) {
        assertEquals(array.capacity(), array.session().scalars().capacity());
        assertThrows(RuntimeException.class, array.session()::points);
      } else {
        assertEquals(array.capacity(), array.session().points().capacity());
        assertThrows(RuntimeException.class, array.session()::scalars);
      }
    }
  }

  @Test
  void threadsHaveTheirOwnArrays() throws Exception {
    ConcurrencyContract.inParallel(
        thread -> {
          ElementKind kind = ElementKind.values()[thread % 3];
          int logSize = (kind == SCALARS ? 11 : 3) + thread / 3;
          Fft.of(logSize, 2).inEveryOrder().forEach(fft -> fft.check(backend, kind));
        });
  }
}
