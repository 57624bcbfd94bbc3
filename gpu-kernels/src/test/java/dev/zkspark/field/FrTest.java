package dev.zkspark.field;

import static dev.zkspark.field.Numbers.R;
import static dev.zkspark.field.Numbers.scalar;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FrTest {
  @Provide
  Arbitrary<BigInteger> numbers() {
    return Numbers.below(R);
  }

  @Property(seed = "1", tries = 3000)
  void agreesWithBigInteger(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
    check(a.add(b), scalar(a).add(scalar(b)));
    check(a.subtract(b), scalar(a).subtract(scalar(b)));
    check(a.multiply(b), scalar(a).multiply(scalar(b)));
    check(a.negate(), scalar(a).negate());
    assertEquals(a.equals(b), scalar(a).equals(scalar(b)));
  }

  @Property(seed = "2")
  void takesSignedNumbers(@ForAll long value) {
    check(BigInteger.valueOf(value), Fr.of(value));
  }

  @Property(seed = "3")
  void reducesAnyBytes(@ForAll("numbers") BigInteger a) {
    BigInteger largest = BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE);
    for (BigInteger value : new BigInteger[] {a.add(R), largest.subtract(a)}) {
      check(value, Fr.fromBigEndianReduced(Numbers.bigEndian(value, Fr.BYTES)));
    }
  }

  @Example
  void refusesOtherLengths() {
    assertThrows(IllegalArgumentException.class, () -> Fr.fromBigEndianReduced(new byte[33]));
  }

  @Example
  void printsNoValue() {
    assertEquals(Fr.ZERO.toString(), Fr.of(123456789).toString());
  }

  private static void check(BigInteger expected, Fr actual) {
    assertEquals(expected.mod(R), new BigInteger(1, actual.toBigEndian()));
  }
}
