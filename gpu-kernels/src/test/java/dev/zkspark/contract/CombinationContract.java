package dev.zkspark.contract;

import static dev.zkspark.compute.Order.NATURAL;
import static dev.zkspark.contract.Element.R;
import static dev.zkspark.contract.Scalars.arrange;
import static dev.zkspark.contract.Scalars.fr;
import static dev.zkspark.contract.Scalars.number;
import static dev.zkspark.contract.Scalars.power;
import static dev.zkspark.contract.Scalars.product;
import static dev.zkspark.contract.Scalars.random;
import static dev.zkspark.contract.Scalars.root;
import static dev.zkspark.field.Fr.ONE;
import static dev.zkspark.field.Fr.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Weights;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Tag;

/** Weighted sums of an FFT session's elements, by which a job checks its transforms. */
abstract class CombinationContract {
  private static final Fr Z = random(1);

  private final Backend backend;
  private final ToIntFunction<ElementKind> largestLogSize;

  CombinationContract(Backend backend, ToIntFunction<ElementKind> largestLogSize) {
    this.backend = backend;
    this.largestLogSize = largestLogSize;
  }

  /** Z^p for the element at position p, below 2^logSize. */
  static Weights powers(int logSize) {
    return new Weights(0, logSize, NATURAL, ONE, ONE, Z, ZERO, ONE);
  }

  /** Sums a whole array that holds the signal, which has a closed form at any size. */
  static void checkPowers(FftArray array, Signal signal) {
    int rows = array.spec().rows();
    assertEquals(
        signal.kind().sum(signal.evaluate(0, rows, number(Z))),
        Affine.from(array.session().combination(rows, powers(Integer.SIZE))));
  }

  static BigInteger weight(Weights weights, int element) {
    long position = weights.firstPosition() + element;
    long size = 1L << weights.logSize();
    long index = arrange(weights.order(), position % size, weights.logSize());
    BigInteger denominator =
        BigInteger.ONE.subtract(product(number(weights.pole()), power(weights.root(), index)));
    return product(
        number(weights.constant()),
        power(weights.perRun(), position / size),
        power(weights.perIndex(), index),
        denominator.modInverse(R));
  }

  static Weights withEveryFactor(long firstPosition, int logSize, Order order) {
    return new Weights(
        firstPosition, logSize, order, random(2), random(3), random(4), Z, root(5, logSize));
  }

  private static void check(FftArray array, Signal signal, int rows, Weights weights) {
    BigInteger sum = BigInteger.ZERO;
    for (int element = 0; element < rows; element++) {
      sum = sum.add(weight(weights, element).multiply(signal.value(element)));
    }
    assertEquals(
        signal.kind().sum(sum),
        Affine.from(array.session().combination(rows, weights)),
        rows + " rows by " + weights);
  }

  @EachKind
  void everyFormOfWeights(ElementKind kind) {
    int rows = 37;
    List<Weights> forms = new ArrayList<>();
    for (Order order : Order.values()) {
      forms.addAll(
          List.of(
              new Weights(0, 3, order, ZERO, Z, Z, ZERO, ONE),
              new Weights(0, 3, order, Z, ONE, ONE, ZERO, ONE),
              new Weights(0, 3, order, ONE, Z, ONE, ZERO, ONE),
              new Weights(0, 3, order, ONE, ONE, Z, ZERO, root(7, 3)),
              new Weights(0, 3, order, ONE, ONE, ONE, Z, root(7, 3)),
              withEveryFactor(0, 0, order),
              withEveryFactor(5, 3, order),
              withEveryFactor((1L << 31) - 9, 32, order),
              withEveryFactor((1L << 32) - rows, 32, order),
              withEveryFactor((3L << 32) - 9, 32, order),
              withEveryFactor((1L << 32) - rows, 0, order),
              withEveryFactor((1L << 52) - rows, 20, order)));
    }
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, kind.spec(rows + 3))) {
      array.put(signal);
      forms.forEach(weights -> check(array, signal, rows, weights));
      array.assertHolds(signal, "after the sums");
    }
  }

  @EachKind
  void anyNumberOfRows(ElementKind kind) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, kind.spec(2100))) {
      array.put(signal);
      for (int rows : new int[] {1, 2, 257, 2051}) {
        check(array, signal, rows, withEveryFactor(1000, 9, Order.BIT_REVERSED));
      }
    }
  }

  @EachKind
  void zerosSumToInfinity(ElementKind kind) {
    try (FftArray array = FftArray.open(backend, kind.spec(20))) {
      check(array, Signal.of(kind, 0), 20, withEveryFactor(0, 3, NATURAL));
    }
  }

  @Tag("large")
  @EachKind
  void moreRowsThanAColumnHolds(ElementKind kind) {
    int rows =
        Math.max(
            FftArrayContract.severalColumns(backend, kind) / 2,
            (1 << largestLogSize.applyAsInt(kind)) + 1);
    try (FftArray array = FftArray.open(backend, kind.spec(rows))) {
      array.put(Signal.varied(kind));
      checkPowers(array, Signal.varied(kind));
    }
  }

  @EachKind
  void bothSidesOfATransformAgree(ElementKind kind) {
    Fft.of(3, 3).inEveryOrder().forEach(fft -> checkBothSides(kind, fft));
  }

  @Tag("large")
  @EachKind
  void bothSidesOfALargeTransformAgree(ElementKind kind) {
    Fft fft = Fft.of(largestLogSize.applyAsInt(kind) - 1, 3);
    checkBothSides(kind, fft.ordered(Order.BIT_REVERSED, NATURAL));
  }

  private void checkBothSides(ElementKind kind, Fft fft) {
    Fr perRun = random(2);
    Fr numerator = fr(BigInteger.ONE.subtract(power(Z, fft.size())));
    Weights input = new Weights(0, fft.logSize(), fft.in(), numerator, perRun, ONE, Z, fft.root());
    Weights output = new Weights(0, fft.logSize(), fft.out(), ONE, perRun, Z, ZERO, ONE);
    try (FftArray array = FftArray.open(backend, kind.spec(fft.rows()))) {
      array.put(Signal.varied(kind));
      Affine expected = Affine.from(array.session().combination(fft.rows(), input));
      assertFalse(expected.isInfinity(), "the input sums to nothing");
      fft.runOn(array);
      assertEquals(
          expected, Affine.from(array.session().combination(fft.rows(), output)), fft.toString());
    }
  }
}
