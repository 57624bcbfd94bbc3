package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.function.Executable;

/** A vector session names the first bad row, by the order of submission and not by position. */
abstract class FftFaultContract {
  private static final int ROWS = 9;

  private static final Consumer<FftArray> READ = array -> array.read(1, row -> 0);

  private final Backend backend;

  FftFaultContract(Backend backend) {
    this.backend = backend;
  }

  /** A row that only the last of the checks refuses. */
  static byte[] bad(Kind kind) {
    return kind.isScalars()
        ? Encodings.storedScalar(ScalarLayout.BIG_ENDIAN, kind.modR().r())
        : Row.of(Outsiders.lastRefused(kind.group())).point();
  }

  private static void assertRefused(long row, Fault fault, String name, Executable use) {
    BadRowException refusal = assertThrows(BadRowException.class, use, name);
    assertEquals(List.of(row, fault), List.of(refusal.row(), refusal.fault()), name);
  }

  /** Submits backwards, with two bad rows. */
  private static void assertRefused(
      FftArray array, Kind kind, int first, int second, Consumer<FftArray> use) {
    int rows = array.rows();
    Signal signal = Signal.varied(kind);
    assertRefused(
        first,
        kind.isScalars() ? Fault.SCALAR_OUT_OF_RANGE : Outsiders.lastFault(kind.group()),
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
  void everyUseOfTheArrayReportsIt(Kind kind) {
    List<Consumer<FftArray>> uses =
        List.of(
            READ,
            Fft.of(kind, 3, 1)::runOn,
            array ->
                array.session().input().weightedSum(ROWS, CombinationContract.powers(kind.modR())));
    for (Consumer<FftArray> use : uses) {
      try (FftArray array = FftArray.open(backend, kind, ROWS)) {
        assertRefused(array, kind, 2, 7, use);
      }
    }
  }

  @EachKind
  void rowsAreCountedFromTheLastClear(Kind kind) {
    try (FftArray array = FftArray.open(backend, kind, ROWS)) {
      array.put(Signal.varied(kind));
      READ.accept(array);
      array.session().clear();
      assertRefused(array, kind, 3, 4, READ);
    }
  }

  @EachKind
  void rowsAfterATransformAreCheckedAndCountedOn(Kind kind) {
    try (FftArray array = FftArray.open(backend, kind, ROWS)) {
      array.put(Signal.varied(kind));
      Fft.of(kind, 3, 1).runOn(array);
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
  void inALaterColumn(Kind kind) {
    int rows = FftArrayContract.severalColumns(backend, kind);
    try (FftArray array = FftArray.open(backend, kind, rows)) {
      assertRefused(array, kind, rows / 2 + 5, rows - 1, READ);
    }
  }

  /** Each is followed by a point off the curve, which an earlier stage of checks may find first. */
  @EachGroup
  void everyDefect(Group group) {
    Row good = Row.of(Affine.generator(group));
    Row later = Row.of(Outsiders.offCurve(group));
    PointSpec spec = new PointSpec(group, Encodings.widest(group).bytes(group), true);
    for (PointLayout layout : Encodings.layouts(group)) {
      for (Defect defect : Defect.all(group, layout)) {
        List<Row> rows = List.of(good, defect.row(), later);
        try (FftArray array = FftArray.open(backend, spec, 3)) {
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
    byte[] outsider = Row.of(Outsiders.outsideSubgroup(group)).point();
    try (FftArray array = FftArray.open(backend, PointSpec.of(group, false), 1)) {
      array.put(1, row -> 0, row -> outsider);
      array.assertHolds(1, row -> 0, at -> outsider, "unchecked");
    }
  }

  @EachCurve
  void scalarsCanBeReduced(Curve curve) {
    Kind kind = Kind.scalars(curve);
    List<BigInteger> numbers = EdgeValues.unreducedScalars(curve);
    for (ScalarLayout layout : List.of(ScalarLayout.BIG_ENDIAN, ScalarLayout.LITTLE_ENDIAN)) {
      try (FftArray array = FftArray.open(backend, new ScalarSpec(curve, true), numbers.size())) {
        array.submit(
            numbers.size(),
            row -> row,
            row ->
                array
                    .session()
                    .scalars()
                    .add(layout, Encodings.storedScalar(layout, numbers.get(row))));
        array.assertHolds(Signal.of(kind, numbers), "reduced from " + layout);
      }
    }
  }
}
