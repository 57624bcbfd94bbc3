package dev.zkspark.contract;

import static dev.zkspark.contract.Element.R;
import static dev.zkspark.contract.ElementKind.SCALARS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** An FFT session names the first bad row, by the order of submission and not by position. */
abstract class FftFaultContract {
  private static final int ROWS = 9;

  private static final Consumer<FftArray> READ =
      array -> {
        array.session().positions().put(0, 0);
        array.session().read(1);
      };

  private final Backend backend;

  FftFaultContract(Backend backend) {
    this.backend = backend;
  }

  /** A row that only the last of the checks refuses. */
  private static byte[] bad(ElementKind kind) {
    return kind == SCALARS
        ? Encodings.storedScalar(ScalarLayout.BIG_ENDIAN, R)
        : Row.of(Outsiders.torsion(kind.group())).point();
  }

  private static void assertRefused(long row, Fault fault, String name, Executable use) {
    BadRowException refusal = assertThrows(BadRowException.class, use, name);
    assertEquals(List.of(row, fault), List.of(refusal.row(), refusal.fault()), name);
  }

  /** Submits backwards, with two bad rows. */
  private static void assertRefused(
      FftArray array, ElementKind kind, int first, int second, Consumer<FftArray> use) {
    int rows = array.spec().rows();
    Signal signal = Signal.varied(kind);
    assertRefused(
        first,
        kind == SCALARS ? Fault.SCALAR_OUT_OF_RANGE : Fault.NOT_IN_SUBGROUP,
        "rows " + first + " and " + second + " of " + rows,
        () -> {
          array.put(
              rows,
              row -> rows - 1 - row,
              row -> row == first || row == second ? bad(kind) : signal.encoded(row));
          use.accept(array);
        });
  }

  @EachKind
  void everyUseOfTheArrayReportsIt(ElementKind kind) {
    List<Consumer<FftArray>> uses =
        List.of(
            READ,
            Fft.of(3, 1)::runOn,
            array -> array.session().combination(ROWS, CombinationContract.powers(4)));
    for (Consumer<FftArray> use : uses) {
      try (FftArray array = FftArray.open(backend, kind.spec(ROWS))) {
        assertRefused(array, kind, 2, 7, use);
      }
    }
  }

  @EachKind
  void rowsAreCountedFromTheLastClear(ElementKind kind) {
    try (FftArray array = FftArray.open(backend, kind.spec(ROWS))) {
      array.put(Signal.varied(kind));
      READ.accept(array);
      array.session().clear();
      assertRefused(array, kind, 3, 4, READ);
    }
  }

  @EachKind
  void rowsAfterATransformAreCheckedAndCountedOn(ElementKind kind) {
    try (FftArray array = FftArray.open(backend, kind.spec(ROWS))) {
      array.put(Signal.varied(kind));
      Fft.of(3, 1).runOn(array);
      Executable use =
          () -> {
            array.put(1, row -> 4, row -> bad(kind));
            READ.accept(array);
          };
      assertEquals(ROWS, assertThrows(BadRowException.class, use).row());
    }
  }

  @Tag("large")
  @EachKind
  void inALaterColumn(ElementKind kind) {
    int rows = FftArrayContract.severalColumns(backend, kind);
    try (FftArray array = FftArray.open(backend, kind.spec(rows))) {
      assertRefused(array, kind, rows / 2 + 5, rows - 1, READ);
    }
  }

  /** Each is followed by a point off the curve, which an earlier stage of checks may find first. */
  @EachGroup
  void everyDefect(Group group) {
    Row good = Row.of(Affine.generator(group));
    Row later = Row.of(Outsiders.offCurve(group));
    FftSpec spec =
        new FftSpec(new PointSpec(group, PointLayout.EIP2537.bytes(group), true), false, 3);
    for (PointLayout layout : PointLayout.values()) {
      for (Defect defect : Defect.all(group, layout)) {
        List<Row> rows = List.of(good, defect.row(), later);
        try (FftArray array = FftArray.open(backend, spec)) {
          Executable use =
              () -> {
                array.submit(
                    3,
                    row -> (row + 1) % 3,
                    row -> rows.get(row).stagePoint(array.session().points()));
                READ.accept(array);
              };
          assertRefused(1, defect.fault(), defect.name(), use);
        }
      }
    }
  }

  @EachGroup
  void theSubgroupCheckCanBeLeftOut(Group group) {
    byte[] outsider = bad(ElementKind.of(group));
    try (FftArray array =
        FftArray.open(backend, new FftSpec(PointSpec.of(group, false), false, 1))) {
      array.put(1, row -> 0, row -> outsider);
      array.assertHolds(1, row -> 0, at -> outsider, "unchecked");
    }
  }

  @Test
  void scalarsCanBeReduced() {
    List<BigInteger> numbers =
        List.of(
            R,
            R.shiftLeft(1).add(BigInteger.ONE),
            BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE));
    for (ScalarLayout layout : List.of(ScalarLayout.BIG_ENDIAN, ScalarLayout.LITTLE_ENDIAN)) {
      try (FftArray array = FftArray.open(backend, new FftSpec(null, true, numbers.size()))) {
        array.submit(
            numbers.size(),
            row -> row,
            row ->
                array
                    .session()
                    .scalars()
                    .add(layout, Encodings.storedScalar(layout, numbers.get(row))));
        array.assertHolds(Signal.of(SCALARS, numbers), "reduced from " + layout);
      }
    }
  }
}
