package dev.zkspark.contract;

import static dev.zkspark.compute.Order.BIT_REVERSED;
import static dev.zkspark.compute.Order.NATURAL;
import static dev.zkspark.compute.Scaling.NONE;
import static dev.zkspark.contract.ElementKind.SCALARS;
import static dev.zkspark.contract.Scalars.fr;
import static dev.zkspark.contract.Scalars.random;
import static dev.zkspark.field.Fr.ONE;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Factors before and after a transform go by index and by line, whatever the orders. */
abstract class FftScalingContract {
  private static final int RUNS = 3;

  private final Backend backend;
  private final ToIntFunction<ElementKind> largestLogSize;

  FftScalingContract(Backend backend, ToIntFunction<ElementKind> largestLogSize) {
    this.backend = backend;
    this.largestLogSize = largestLogSize;
  }

  /** Each factor alone, and then all together. */
  private static List<Scaling> scalings(int logSize) {
    return List.of(
        Scaling.geometric(random(1), ONE),
        Scaling.geometric(ONE, random(2)),
        new Scaling(ONE, ONE, random(3), ONE, 0, 2, NATURAL),
        new Scaling(ONE, ONE, ONE, random(4), 0, 2, BIT_REVERSED),
        new Scaling(random(5), random(6), random(7), random(8), 37, 6, BIT_REVERSED),
        lastLines(logSize, RUNS, NATURAL),
        lastLines(logSize, RUNS, BIT_REVERSED));
  }

  /** Every factor, on the lines whose product with an index comes nearest to 2^32. */
  static Scaling lastLines(int logSize, int count, Order order) {
    int logLines = Integer.SIZE - logSize;
    long seed = 10L * (order.ordinal() + 1);
    return new Scaling(
        random(seed),
        random(seed + 1),
        random(seed + 2),
        random(seed + 3),
        (1L << logLines) - count,
        logLines,
        order);
  }

  private static Fft scaledOnBothSides(int logSize, int count) {
    return Fft.of(logSize, count)
        .scaled(lastLines(logSize, count, BIT_REVERSED), lastLines(logSize, count, NATURAL));
  }

  @ParameterizedTest(name = "2^{0}")
  @ValueSource(ints = {0, 1, 4, 10, 11})
  void scalars(int logSize) {
    checkEveryScaling(SCALARS, Fft.of(logSize, RUNS).inEveryOrder());
  }

  @EachGroup
  void points(Group group) {
    Fft fft = Fft.of(2, RUNS);
    checkEveryScaling(
        ElementKind.of(group),
        List.of(fft.ordered(NATURAL, BIT_REVERSED), fft.ordered(BIT_REVERSED, NATURAL)));
  }

  private void checkEveryScaling(ElementKind kind, List<Fft> ffts) {
    for (Fft fft : ffts) {
      for (Scaling scaling : scalings(fft.logSize())) {
        fft.scaled(scaling, NONE).check(backend, kind);
        fft.scaled(NONE, scaling).check(backend, kind);
      }
    }
  }

  @EachKind
  void bothSides(ElementKind kind) {
    for (int logSize : new int[] {0, 1, 3}) {
      for (Fft fft : scaledOnBothSides(logSize, RUNS).inEveryOrder()) {
        fft.check(backend, kind);
      }
    }
  }

  /** Without a factor for lines, a scaling that names no lines serves any number of runs. */
  @EachKind
  void cosetsOfManyRuns(ElementKind kind) {
    Scaling coset = Scaling.geometric(random(1), random(2));
    Fft.of(2, kind == SCALARS ? 3001 : 35).scaled(coset, coset).check(backend, kind);
  }

  @Tag("large")
  @EachKind
  void theLargestSize(ElementKind kind) {
    int largest = largestLogSize.applyAsInt(kind);
    scaledOnBothSides(largest, 1).ordered(NATURAL, BIT_REVERSED).check(backend, kind);
    scaledOnBothSides(largest - 1, RUNS).check(backend, kind);
    scaledOnBothSides(3, (1 << (largest - 3)) + 1)
        .ordered(BIT_REVERSED, NATURAL)
        .check(backend, kind);
  }

  /**
   * A factor is split in base z or z^2, and these leave parts that are zero or as large as can be.
   */
  @EachGroup
  void factorsAtTheEdgesOfTheirSplitting(Group group) {
    List<BigInteger> factors = new ArrayList<>(EdgeValues.below(Element.R));
    for (int exponent = 1; exponent < 4; exponent++) {
      BigInteger place = Element.Z.abs().pow(exponent);
      for (BigInteger centre : List.of(place, place.shiftRight(1), place.negate())) {
        factors.addAll(
            List.of(centre.subtract(BigInteger.ONE), centre, centre.add(BigInteger.ONE)));
      }
    }
    ElementKind kind = ElementKind.of(group);
    Signal generator = Signal.of(kind, 1);
    try (FftArray array = FftArray.open(backend, kind.spec(1))) {
      for (BigInteger factor : factors) {
        array.put(generator);
        Fft.of(0, 1).scaled(Scaling.geometric(fr(factor), ONE), NONE).runOn(array);
        array.assertHolds(Signal.of(kind, List.of(factor)), "times " + factor.toString(16));
      }
    }
  }
}
