package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Scaling;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Transforms follow their definition at every size, in every order, and for any root. */
abstract class FftContract {
  private static final int SMALL_SCALAR_LOG_SIZE = 13;
  private static final int SMALL_POINT_LOG_SIZE = 5;

  private final Backend backend;
  private final ToIntFunction<Kind> largestLogSize;

  FftContract(Backend backend, ToIntFunction<Kind> largestLogSize) {
    this.backend = backend;
    this.largestLogSize = largestLogSize;
  }

  private static int smallLogSize(Kind kind) {
    return kind.isScalars() ? SMALL_SCALAR_LOG_SIZE : SMALL_POINT_LOG_SIZE;
  }

  @TestFactory
  Stream<DynamicTest> smallSizes() {
    return sizes(kind -> 0, FftContract::smallLogSize, 1, 3);
  }

  @Tag("large")
  @TestFactory
  Stream<DynamicTest> largeSizes() {
    return sizes(kind -> smallLogSize(kind) + 1, largestLogSize, 1);
  }

  private Stream<DynamicTest> sizes(
      ToIntFunction<Kind> from, ToIntFunction<Kind> to, int... counts) {
    Stream.Builder<DynamicTest> tests = Stream.builder();
    for (Kind kind : Cases.kinds()) {
      for (int logSize = from.applyAsInt(kind); logSize <= to.applyAsInt(kind); logSize++) {
        for (int count : counts) {
          Fft fft = Fft.of(kind, logSize, count);
          String name = "%s, %d of 2^%d".formatted(kind, count, logSize);
          tests.add(DynamicTest.dynamicTest(name, () -> checkEveryOrder(fft)));
        }
      }
    }
    return tests.build();
  }

  private void checkEveryOrder(Fft fft) {
    fft.inEveryOrder().forEach(ordered -> ordered.check(backend));
  }

  @EachCurve
  void everyOutputOfRandomScalars(Curve curve) {
    Kind kind = Kind.scalars(curve);
    Random random = new Random(1);
    for (int logSize = 0; logSize <= SMALL_SCALAR_LOG_SIZE; logSize++) {
      Fft natural = Fft.of(kind, logSize, 1);
      BigInteger[] input = new BigInteger[natural.size()];
      Arrays.setAll(input, j -> kind.modR().draw(random));
      BigInteger[] output = evaluations(input, ModR.number(natural.root()), kind.modR().r());
      for (Fft fft : natural.inEveryOrder()) {
        try (FftArray array = FftArray.open(backend, kind, fft.size())) {
          array.put(
              fft.size(),
              j -> (int) ModR.arrange(fft.in(), j, fft.logSize()),
              j -> kind.encode(input[j]));
          fft.runOn(array);
          array.assertHolds(
              fft.size(),
              row -> row,
              at -> kind.encode(output[(int) ModR.arrange(fft.out(), at, fft.logSize())]),
              "after " + fft);
        }
      }
    }
  }

  /** At every power x of the root, as f(x) = even(x^2) + x odd(x^2). */
  private static BigInteger[] evaluations(
      BigInteger[] coefficients, BigInteger root, BigInteger r) {
    int half = coefficients.length / 2;
    if (half == 0) {
      return coefficients;
    }
    BigInteger[][] parts = new BigInteger[2][];
    for (int parity : new int[] {0, 1}) {
      Stream<BigInteger> part =
          IntStream.range(0, half).mapToObj(j -> coefficients[2 * j + parity]);
      parts[parity] = evaluations(part.toArray(BigInteger[]::new), root.pow(2).mod(r), r);
    }
    BigInteger[] values = new BigInteger[2 * half];
    BigInteger x = BigInteger.ONE;
    for (int i = 0; i < values.length; i++, x = x.multiply(root).mod(r)) {
      values[i] = parts[0][i % half].add(x.multiply(parts[1][i % half])).mod(r);
    }
    return values;
  }

  @EachCurve
  void thousandsOfScalarRuns(Curve curve) {
    Kind kind = Kind.scalars(curve);
    for (int logSize : new int[] {0, 1, 3, 5}) {
      checkEveryOrder(Fft.of(kind, logSize, 2001));
    }
  }

  @Tag("large")
  @EachGroup
  void thousandsOfPointRuns(Group group) {
    Fft.of(Kind.of(group), 1, 1025).check(backend);
  }

  /** Together the runs have a little more than the largest size, which is no power of two. */
  @Tag("large")
  @EachKind
  void shortRunsOfTheLargestSize(Kind kind) {
    int largest = largestLogSize.applyAsInt(kind);
    for (int logSize : new int[] {2, 3, largest / 2 + 1}) {
      Fft.of(kind, logSize, (1 << (largest - logSize)) + 1).check(backend);
    }
  }

  /** Nothing that was computed for one root or size may serve another. */
  @EachKind
  void oneSessionTakesManyRootsAndSizes(Kind kind) {
    int largest = kind.isScalars() ? 11 : 4;
    try (FftArray array = FftArray.open(backend, kind, 1 << largest)) {
      for (int logSize : new int[] {3, largest, 3}) {
        for (int base : new int[] {7, 5}) {
          for (Fr root :
              List.of(
                  kind.modR().root(base, logSize),
                  kind.modR().inverse(kind.modR().root(base, logSize)))) {
            Fft.of(kind, logSize, 1).withRoot(root).check(array, Signal.varied(kind));
          }
        }
      }
    }
  }

  /** On BN254, the roots that are built on 5 and on 7 are the same up to an order of 32. */
  @EachKind
  void rootsOnFiveAndOnSevenGiveDifferentTransforms(Kind kind) {
    int logSize = 6;
    Signal signal = Signal.varied(kind);
    Set<BigInteger> outputs = new HashSet<>();
    for (int base : new int[] {5, 7}) {
      Fft expected = Fft.of(kind, logSize, 1).withRoot(kind.modR().root(base, logSize));
      outputs.add(expected.output(signal, 1));
      try (FftArray array = FftArray.open(backend, kind, expected.size())) {
        array.put(signal);
        expected.withRoot(kind.curve().scalars().rootOfUnity(base, logSize)).runOn(array);
        array.assertHolds(
            4, row -> row, at -> kind.encode(expected.output(signal, at)), "on " + base);
      }
    }
    assertEquals(2, outputs.size(), "this size cannot tell the roots apart");
  }

  /** Equal inputs leave one output that is not zero, and alternating ones leave another. */
  @EachKind
  void zeroAndInfinity(Kind kind) {
    List<Signal> signals =
        List.of(
            Signal.of(kind, 0),
            Signal.of(kind, 9),
            Signal.of(kind, 9, -9),
            Signal.of(kind, 0, 0, 9));
    Scaling coset = Scaling.geometric(kind.modR().random(1), kind.modR().random(2));
    for (Signal signal : signals) {
      for (int logSize : new int[] {1, 2, 3, smallLogSize(kind)}) {
        Fft.of(kind, logSize, 1).check(backend, signal);
      }
      Fft.of(kind, 2, 2).scaledAfter(coset).check(backend, signal);
    }
  }
}
