package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Curve;
import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For back ends with 9 GiB to spare: byte offsets past 2^31, in an array that is nearly all zero.
 */
@Tag("large")
abstract class HugeFftContract {
  private static final int LOG_ROWS = 27;
  private static final int ROWS = 1 << LOG_ROWS;
  private static final int[] FILLED = {1, ROWS / 2 - 1, ROWS / 2, 0x5a5a5a5, ROWS - 1};

  private final Backend backend;

  HugeFftContract(Backend backend) {
    this.backend = backend;
  }

  static Stream<Arguments> sizes() {
    return Cases.eachCurveWith(LOG_ROWS, 12);
  }

  @ParameterizedTest(name = "{0}, runs of 2^{1}")
  @MethodSource("dev.zkspark.contract.HugeFftContract#sizes")
  void fourGibibytesOfScalars(Curve curve, int logSize) {
    Kind kind = Kind.scalars(curve);
    try (FftArray array = FftArray.open(backend, kind, ROWS)) {
      for (Fft fft : Fft.of(kind, logSize, ROWS >> logSize).inEveryOrder()) {
        array.put(FILLED.length, row -> FILLED[row], Signal.varied(kind)::encoded);
        checkCombination(
            array, CombinationContract.withEveryFactor(kind.modR(), 0, logSize, fft.in()));
        fft.runOn(array);
        int[] samples =
            IntStream.concat(IntStream.of(FILLED), IntStream.of(fft.samples())).toArray();
        array.assertHolds(
            samples.length,
            row -> samples[row],
            at -> kind.encode(output(fft, at)),
            "after " + fft);
        array.session().clear();
      }
    }
  }

  private static void checkCombination(FftArray array, Weights weights) {
    Kind kind = array.kind();
    BigInteger sum = BigInteger.ZERO;
    for (int row = 0; row < FILLED.length; row++) {
      sum =
          sum.add(
              kind.modR()
                  .product(
                      Signal.varied(kind).value(row),
                      CombinationContract.weight(kind.modR(), weights, FILLED[row])));
    }
    assertEquals(kind.sum(sum), Affine.from(array.session().input().weightedSum(ROWS, weights)));
  }

  private static BigInteger output(Fft fft, int position) {
    Kind kind = fft.kind();
    BigInteger sum = BigInteger.ZERO;
    long i = ModR.arrange(fft.out(), position, fft.logSize()) % fft.size();
    for (int row = 0; row < FILLED.length; row++) {
      if (FILLED[row] / fft.size() == position / fft.size()) {
        long j = ModR.arrange(fft.in(), FILLED[row], fft.logSize()) % fft.size();
        sum =
            sum.add(
                kind.modR()
                    .product(Signal.varied(kind).value(row), kind.modR().power(fft.root(), i * j)));
      }
    }
    return sum;
  }
}
