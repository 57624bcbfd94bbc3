package dev.zkspark.cpu;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Windows;
import dev.zkspark.contract.Published;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.Numbers;
import java.math.BigInteger;
import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ScalarArrayTest {
  /** Where the last of the widest windows ends. */
  private static final int END_BIT = Windows.MAX_BITS * Windows.total(Windows.MAX_BITS);

  @Provide
  Arbitrary<BigInteger> scalars() {
    return Arbitraries.of(Curve.values()).flatMap(curve -> Numbers.below(Published.of(curve).r()));
  }

  /** Slices of windows start at any bit, and have any width. */
  @Property(seed = "1", tries = 400)
  void everyRunOfBitsHasItsBoothDigit(@ForAll Curve curve, @ForAll("scalars") BigInteger number) {
    BigInteger r = Published.of(curve).r();
    BigInteger scalar = number.mod(r);
    long[] words = new long[FrWords.COUNT];
    Arrays.setAll(words, i -> scalar.shiftRight(i * Long.SIZE).longValue());
    ScalarArray array = new ScalarArray(curve.scalars(), 2);
    array.set(0, words);
    array.set(1, new long[] {-1, -1, -1, 0}); // Must not show beyond the end of its neighbour.

    BigInteger magnitude = scalar.min(r.subtract(scalar));
    int sign = magnitude.equals(scalar) ? 1 : -1;
    for (int bits = 1; bits <= Windows.MAX_BITS; bits++) {
      for (int first = 0; first < END_BIT; first++) {
        int digit = magnitude.shiftRight(first).intValue() & ((1 << bits) - 1);
        digit += first > 0 && magnitude.testBit(first - 1) ? 1 : 0;
        digit -= magnitude.testBit(first + bits - 1) ? 1 << bits : 0;
        assertEquals(sign * digit, array.digit(0, first, bits));
      }
    }
  }
}
