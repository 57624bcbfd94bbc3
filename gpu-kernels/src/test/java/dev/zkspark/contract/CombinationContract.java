package dev.zkspark.contract;

import static dev.zkspark.compute.Order.NATURAL;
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

/** Weighted sums of a vector's elements, by which a job checks its transforms. */
abstract class CombinationContract {

  private final Backend backend;
  private final ToIntFunction<Kind> largestLogSize;

  CombinationContract(Backend backend, ToIntFunction<Kind> largestLogSize) {
    this.backend = backend;
    this.largestLogSize = largestLogSize;
  }

  private static Fr z(ModR modR) {
    return modR.random(1);
  }

  /** Gives z^p to the element at position p. */
  static Weights powers(ModR modR) {
    int logSize = Published.of(modR.curve()).twoAdicity();
    return new Weights(
        0, logSize, NATURAL, modR.fr(1), modR.fr(1), z(modR), modR.fr(0), modR.fr(1));
  }

  /** Sums a whole array that holds the signal, which has a closed form at any size. */
  static void checkPowers(FftArray array, Signal signal) {
    int rows = array.rows();
    ModR modR = signal.kind().modR();
    assertEquals(
        signal.kind().sum(signal.evaluate(0, rows, ModR.number(z(modR)))),
        Affine.from(array.session().input().weightedSum(rows, powers(modR))));
  }

  static BigInteger weight(ModR modR, Weights weights, int element) {
    long position = weights.firstPosition() + element;
    long size = 1L << weights.logSize();
    long index = ModR.arrange(weights.order(), position % size, weights.logSize());
    BigInteger denominator =
        BigInteger.ONE.subtract(
            modR.product(ModR.number(weights.pole()), modR.power(weights.root(), index)));
    return modR.product(
        ModR.number(weights.constant()),
        modR.power(weights.perRun(), position / size),
        modR.power(weights.perIndex(), index),
        denominator.modInverse(modR.r()));
  }

  static Weights withEveryFactor(ModR modR, long firstPosition, int logSize, Order order) {
    return new Weights(
        firstPosition,
        logSize,
        order,
        modR.random(2),
        modR.random(3),
        modR.random(4),
        z(modR),
        modR.root(5, logSize));
  }

  private static void check(FftArray array, Signal signal, int rows, Weights weights) {
    BigInteger sum = BigInteger.ZERO;
    for (int element = 0; element < rows; element++) {
      sum = sum.add(weight(signal.kind().modR(), weights, element).multiply(signal.value(element)));
    }
    assertEquals(
        signal.kind().sum(sum),
        Affine.from(array.session().input().weightedSum(rows, weights)),
        rows + " rows by " + weights);
  }

  @EachKind
  void everyFormOfWeights(Kind kind) {
    int rows = 37;
    ModR modR = kind.modR();
    Fr zero = modR.fr(0);
    Fr one = modR.fr(1);
    Fr z = z(modR);
    int top = Published.of(kind.curve()).twoAdicity();
    List<Weights> forms = new ArrayList<>();
    for (Order order : Order.values()) {
      forms.addAll(
          List.of(
              new Weights(0, 3, order, zero, z, z, zero, one),
              new Weights(0, 3, order, z, one, one, zero, one),
              new Weights(0, 3, order, one, z, one, zero, one),
              new Weights(0, 3, order, one, one, z, zero, modR.root(7, 3)),
              new Weights(0, 3, order, one, one, one, z, modR.root(7, 3)),
              withEveryFactor(modR, 0, 0, order),
              withEveryFactor(modR, 5, 3, order),
              withEveryFactor(modR, (1L << 31) - 9, top, order),
              withEveryFactor(modR, (1L << 32) - rows, top, order),
              withEveryFactor(modR, (3L << top) - 9, top, order),
              withEveryFactor(modR, (1L << 32) - rows, 0, order),
              withEveryFactor(modR, (1L << 52) - rows, 20, order)));
    }
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, kind, rows + 3)) {
      array.put(signal);
      forms.forEach(weights -> check(array, signal, rows, weights));
      array.assertHolds(signal, "after the sums");
    }
  }

  @EachKind
  void anyNumberOfRows(Kind kind) {
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(backend, kind, 2100)) {
      array.put(signal);
      for (int rows : new int[] {1, 2, 257, 2051}) {
        check(array, signal, rows, withEveryFactor(kind.modR(), 1000, 9, Order.BIT_REVERSED));
      }
    }
  }

  @EachKind
  void zerosSumToInfinity(Kind kind) {
    try (FftArray array = FftArray.open(backend, kind, 20)) {
      check(array, Signal.of(kind, 0), 20, withEveryFactor(kind.modR(), 0, 3, NATURAL));
    }
  }

  @Tag("large")
  @EachKind
  void moreRowsThanAColumnHolds(Kind kind) {
    int rows =
        Math.max(
            FftArrayContract.severalColumns(backend, kind) / 2,
            (1 << largestLogSize.applyAsInt(kind)) + 1);
    try (FftArray array = FftArray.open(backend, kind, rows)) {
      array.put(Signal.varied(kind));
      checkPowers(array, Signal.varied(kind));
    }
  }

  @EachKind
  void bothSidesOfATransformAgree(Kind kind) {
    Fft.of(kind, 3, 3).inEveryOrder().forEach(fft -> checkBothSides(kind, fft));
  }

  @Tag("large")
  @EachKind
  void bothSidesOfALargeTransformAgree(Kind kind) {
    Fft fft = Fft.of(kind, largestLogSize.applyAsInt(kind) - 1, 3);
    checkBothSides(kind, fft.ordered(Order.BIT_REVERSED, NATURAL));
  }

  private void checkBothSides(Kind kind, Fft fft) {
    ModR modR = kind.modR();
    Fr zero = modR.fr(0);
    Fr one = modR.fr(1);
    Fr z = z(modR);
    Fr perRun = modR.random(2);
    Fr numerator = modR.fr(BigInteger.ONE.subtract(modR.power(z, fft.size())));
    Weights input = new Weights(0, fft.logSize(), fft.in(), numerator, perRun, one, z, fft.root());
    Weights output = new Weights(0, fft.logSize(), fft.out(), one, perRun, z, zero, one);
    try (FftArray array = FftArray.open(backend, kind, fft.rows())) {
      array.put(Signal.varied(kind));
      Affine expected = Affine.from(array.session().input().weightedSum(fft.rows(), input));
      assertFalse(expected.isInfinity(), "the input sums to nothing");
      fft.runOn(array);
      assertEquals(
          expected,
          Affine.from(array.session().input().weightedSum(fft.rows(), output)),
          fft.toString());
    }
  }
}
