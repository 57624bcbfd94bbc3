package dev.zkspark.contract;

import static dev.zkspark.compute.Order.BIT_REVERSED;
import static dev.zkspark.compute.Order.NATURAL;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Factors before and after a transform go by index and by line, whatever the orders. */
abstract class FftScalingContract {
  private static final int RUNS = 3;

  private final Backend backend;
  private final ToIntFunction<Kind> largestLogSize;

  FftScalingContract(Backend backend, ToIntFunction<Kind> largestLogSize) {
    this.backend = backend;
    this.largestLogSize = largestLogSize;
  }

  /** Each factor alone, and then all together. */
  private static List<Scaling> scalings(ModR modR, int logSize) {
    Fr one = modR.fr(1);
    return List.of(
        Scaling.geometric(modR.random(1), one),
        Scaling.geometric(one, modR.random(2)),
        new Scaling(one, one, modR.random(3), one, 0, 2, NATURAL),
        new Scaling(one, one, one, modR.random(4), 0, 2, BIT_REVERSED),
        new Scaling(
            modR.random(5), modR.random(6), modR.random(7), modR.random(8), 37, 6, BIT_REVERSED),
        lastLines(modR, logSize, RUNS, NATURAL),
        lastLines(modR, logSize, RUNS, BIT_REVERSED));
  }

  /** Every factor, on the lines whose product with an index comes nearest to 2^32. */
  static Scaling lastLines(ModR modR, int logSize, int count, Order order) {
    int logLines = Integer.SIZE - logSize;
    long seed = 10L * (order.ordinal() + 1);
    return new Scaling(
        modR.random(seed),
        modR.random(seed + 1),
        modR.random(seed + 2),
        modR.random(seed + 3),
        (1L << logLines) - count,
        logLines,
        order);
  }

  private static Fft scaledOnBothSides(Kind kind, int logSize, int count) {
    return Fft.of(kind, logSize, count)
        .scaled(
            lastLines(kind.modR(), logSize, count, BIT_REVERSED),
            lastLines(kind.modR(), logSize, count, NATURAL));
  }

  static Stream<Arguments> scalarSizes() {
    return Cases.eachCurveWith(0, 1, 4, 10, 11);
  }

  @ParameterizedTest(name = "{0} 2^{1}")
  @MethodSource("dev.zkspark.contract.FftScalingContract#scalarSizes")
  void scalars(Curve curve, int logSize) {
    checkEveryScaling(Fft.of(Kind.scalars(curve), logSize, RUNS).inEveryOrder());
  }

  @EachGroup
  void points(Group group) {
    Fft fft = Fft.of(Kind.of(group), 2, RUNS);
    checkEveryScaling(
        List.of(fft.ordered(NATURAL, BIT_REVERSED), fft.ordered(BIT_REVERSED, NATURAL)));
  }

  private void checkEveryScaling(List<Fft> ffts) {
    for (Fft fft : ffts) {
      for (Scaling scaling : scalings(fft.kind().modR(), fft.logSize())) {
        fft.scaledBefore(scaling).check(backend);
        fft.scaledAfter(scaling).check(backend);
      }
    }
  }

  @EachKind
  void bothSides(Kind kind) {
    for (int logSize : new int[] {0, 1, 3}) {
      for (Fft fft : scaledOnBothSides(kind, logSize, RUNS).inEveryOrder()) {
        fft.check(backend);
      }
    }
  }

  /** Without a factor for lines, a scaling that names no lines serves any number of runs. */
  @EachKind
  void cosetsOfManyRuns(Kind kind) {
    ModR modR = kind.modR();
    Scaling coset = Scaling.geometric(modR.random(1), modR.random(2));
    Fft.of(kind, 2, kind.isScalars() ? 3001 : 35).scaled(coset, coset).check(backend);
  }

  @Tag("large")
  @EachKind
  void theLargestSize(Kind kind) {
    int largest = largestLogSize.applyAsInt(kind);
    scaledOnBothSides(kind, largest, 1).ordered(NATURAL, BIT_REVERSED).check(backend);
    scaledOnBothSides(kind, largest - 1, RUNS).check(backend);
    scaledOnBothSides(kind, 3, (1 << (largest - 3)) + 1)
        .ordered(BIT_REVERSED, NATURAL)
        .check(backend);
  }

  /** A GPU folds a constant into the twiddles of long transforms, in radix 2 and in radix 4. */
  @Tag("large")
  @EachGroup
  void aConstantAfterLongTransforms(Group group) {
    Kind kind = Kind.of(group);
    int largest = largestLogSize.applyAsInt(kind);
    Scaling constant = Scaling.uniform(kind.modR().random(1));
    Fft.of(kind, largest, 2).scaledAfter(constant).ordered(BIT_REVERSED, NATURAL).check(backend);
    for (int logSize = 7; logSize <= Math.min(9, largest); logSize++) {
      Fft.of(kind, logSize, RUNS)
          .scaled(lastLines(kind.modR(), logSize, RUNS, NATURAL), constant)
          .check(backend);
    }
  }

  /** A point is multiplied by the short parts into which its factor is split. */
  @EachGroup
  void factorsAtTheEdgesOfTheirSplitting(Group group) {
    ModR modR = ModR.of(group);
    List<BigInteger> factors = new ArrayList<>(EdgeValues.below(modR.r()));
    factors.addAll(EdgeValues.ofSplitting(group.curve()));
    Kind kind = Kind.of(group);
    Signal generator = Signal.of(kind, 1);
    try (FftArray array = FftArray.open(backend, kind, 1)) {
      for (BigInteger factor : factors) {
        array.put(generator);
        Fft.of(kind, 0, 1)
            .scaledBefore(Scaling.geometric(modR.fr(factor), modR.fr(1)))
            .runOn(array);
        array.assertHolds(Signal.of(kind, List.of(factor)), "times " + factor.toString(16));
      }
    }
  }
}
