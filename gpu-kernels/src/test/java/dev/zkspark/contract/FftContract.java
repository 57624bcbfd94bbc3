package dev.zkspark.contract;

import static dev.zkspark.contract.Element.R;
import static dev.zkspark.contract.ElementKind.SCALARS;
import static dev.zkspark.contract.Scalars.arrange;
import static dev.zkspark.contract.Scalars.inverse;
import static dev.zkspark.contract.Scalars.number;
import static dev.zkspark.contract.Scalars.random;
import static dev.zkspark.contract.Scalars.root;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Scaling;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Transforms follow their definition at every size, in every order, and for any root. */
abstract class FftContract {
  private static final int SMALL_SCALAR_LOG_SIZE = 13;
  private static final int SMALL_POINT_LOG_SIZE = 5;

  private final Backend backend;
  private final ToIntFunction<ElementKind> largestLogSize;

  FftContract(Backend backend, ToIntFunction<ElementKind> largestLogSize) {
    this.backend = backend;
    this.largestLogSize = largestLogSize;
  }

  private static int smallLogSize(ElementKind kind) {
    return kind == SCALARS ? SMALL_SCALAR_LOG_SIZE : SMALL_POINT_LOG_SIZE;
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
      ToIntFunction<ElementKind> from, ToIntFunction<ElementKind> to, int... counts) {
    Stream.Builder<DynamicTest> tests = Stream.builder();
    for (ElementKind kind : ElementKind.values()) {
      for (int logSize = from.applyAsInt(kind); logSize <= to.applyAsInt(kind); logSize++) {
        for (int count : counts) {
          Fft fft = Fft.of(logSize, count);
          String name = "%s, %d of 2^%d".formatted(kind, count, logSize);
          tests.add(DynamicTest.dynamicTest(name, () -> checkEveryOrder(fft, kind)));
        }
      }
    }
    return tests.build();
  }

  private void checkEveryOrder(Fft fft, ElementKind kind) {
    fft.inEveryOrder().forEach(ordered -> ordered.check(backend, kind));
  }

  @Test
  void everyOutputOfRandomScalars() {
    Random random = new Random(1);
    for (int logSize = 0; logSize <= SMALL_SCALAR_LOG_SIZE; logSize++) {
      Fft natural = Fft.of(logSize, 1);
      BigInteger[] input = new BigInteger[natural.size()];
      Arrays.setAll(input, j -> new BigInteger(320, random).mod(R));
      BigInteger[] output = evaluations(input, number(natural.root()));
      for (Fft fft : natural.inEveryOrder()) {
        try (FftArray array = FftArray.open(backend, SCALARS.spec(fft.size()))) {
          array.put(
              fft.size(),
              j -> (int) arrange(fft.in(), j, fft.logSize()),
              j -> SCALARS.encode(input[j]));
          fft.runOn(array);
          array.assertHolds(
              fft.size(),
              row -> row,
              at -> SCALARS.encode(output[(int) arrange(fft.out(), at, fft.logSize())]),
              "after " + fft);
        }
      }
    }
  }

  /** At every power x of the root, as f(x) = even(x^2) + x odd(x^2). */
  private static BigInteger[] evaluations(BigInteger[] coefficients, BigInteger root) {
    int half = coefficients.length / 2;
    if (half == 0) {
      return coefficients;
    }
    BigInteger[][] parts = new BigInteger[2][];
    for (int parity : new int[] {0, 1}) {
      Stream<BigInteger> part =
          IntStream.range(0, half).mapToObj(j -> coefficients[2 * j + parity]);
      parts[parity] = evaluations(part.toArray(BigInteger[]::new), root.pow(2).mod(R));
    }
    BigInteger[] values = new BigInteger[2 * half];
    BigInteger x = BigInteger.ONE;
    for (int i = 0; i < values.length; i++, x = x.multiply(root).mod(R)) {
      values[i] = parts[0][i % half].add(x.multiply(parts[1][i % half])).mod(R);
    }
    return values;
  }

  @Test
  void thousandsOfScalarRuns() {
    for (int logSize : new int[] {0, 1, 3, 5}) {
      checkEveryOrder(Fft.of(logSize, 2001), SCALARS);
    }
  }

  @Tag("large")
  @EachGroup
  void thousandsOfPointRuns(Group group) {
    Fft.of(1, 1025).check(backend, ElementKind.of(group));
  }

  /** Together the runs have a little more than the largest size, which is no power of two. */
  @Tag("large")
  @EachKind
  void shortRunsOfTheLargestSize(ElementKind kind) {
    int largest = largestLogSize.applyAsInt(kind);
    for (int logSize : new int[] {2, 3, largest / 2 + 1}) {
      Fft.of(logSize, (1 << (largest - logSize)) + 1).check(backend, kind);
    }
  }

  /** Nothing that was computed for one root or size may serve another. */
  @EachKind
  void oneSessionTakesManyRootsAndSizes(ElementKind kind) {
    int largest = kind == SCALARS ? 11 : 4;
    try (FftArray array = FftArray.open(backend, kind.spec(1 << largest))) {
      for (int logSize : new int[] {3, largest, 3}) {
        for (int base : new int[] {7, 5}) {
          for (Fr root : List.of(root(base, logSize), inverse(root(base, logSize)))) {
            Fft.of(logSize, 1).withRoot(root).check(array, Signal.varied(kind));
          }
        }
      }
    }
  }

  /** Equal inputs leave one output that is not zero, and alternating ones leave another. */
  @EachKind
  void zeroAndInfinity(ElementKind kind) {
    List<Signal> signals =
        List.of(
            Signal.of(kind, 0),
            Signal.of(kind, 9),
            Signal.of(kind, 9, -9),
            Signal.of(kind, 0, 0, 9));
    Scaling coset = Scaling.geometric(random(1), random(2));
    for (Signal signal : signals) {
      for (int logSize : new int[] {1, 2, 3, smallLogSize(kind)}) {
        Fft.of(logSize, 1).check(backend, signal);
      }
      Fft.of(2, 2).scaled(Scaling.NONE, coset).check(backend, signal);
    }
  }
}
