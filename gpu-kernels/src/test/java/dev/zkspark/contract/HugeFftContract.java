package dev.zkspark.contract;

import static dev.zkspark.contract.ElementKind.SCALARS;
import static dev.zkspark.contract.Scalars.arrange;
import static dev.zkspark.contract.Scalars.power;
import static dev.zkspark.contract.Scalars.product;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Weights;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * For back ends with 9 GiB to spare: byte offsets past 2^31, in an array that is nearly all zero.
 */
@Tag("large")
abstract class HugeFftContract {
  private static final int LOG_ROWS = 27;
  private static final int ROWS = 1 << LOG_ROWS;
  private static final int[] FILLED = {1, ROWS / 2 - 1, ROWS / 2, 0x5a5a5a5, ROWS - 1};
  private static final Signal VALUES = Signal.varied(SCALARS);

  private final Backend backend;

  HugeFftContract(Backend backend) {
    this.backend = backend;
  }

  @ParameterizedTest(name = "runs of 2^{0}")
  @ValueSource(ints = {LOG_ROWS, 12})
  void fourGibibytesOfScalars(int logSize) {
    try (FftArray array = FftArray.open(backend, SCALARS.spec(ROWS))) {
      for (Fft fft : Fft.of(logSize, ROWS >> logSize).inEveryOrder()) {
        array.put(FILLED.length, row -> FILLED[row], VALUES::encoded);
        checkCombination(array, CombinationContract.withEveryFactor(0, logSize, fft.in()));
        fft.runOn(array);
        int[] samples =
            IntStream.concat(IntStream.of(FILLED), IntStream.of(fft.samples(SCALARS))).toArray();
        array.assertHolds(
            samples.length,
            row -> samples[row],
            at -> SCALARS.encode(output(fft, at)),
            "after " + fft);
        array.session().clear();
      }
    }
  }

  private static void checkCombination(FftArray array, Weights weights) {
    BigInteger sum = BigInteger.ZERO;
    for (int row = 0; row < FILLED.length; row++) {
      sum = sum.add(product(VALUES.value(row), CombinationContract.weight(weights, FILLED[row])));
    }
    assertEquals(SCALARS.sum(sum), Affine.from(array.session().combination(ROWS, weights)));
  }

  private static BigInteger output(Fft fft, int position) {
    BigInteger sum = BigInteger.ZERO;
    long i = arrange(fft.out(), position, fft.logSize()) % fft.size();
    for (int row = 0; row < FILLED.length; row++) {
      if (FILLED[row] / fft.size() == position / fft.size()) {
        long j = arrange(fft.in(), FILLED[row], fft.logSize()) % fft.size();
        sum = sum.add(product(VALUES.value(row), power(fft.root(), i * j)));
      }
    }
    return sum;
  }
}
