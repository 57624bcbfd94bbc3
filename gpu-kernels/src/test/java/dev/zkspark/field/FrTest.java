package dev.zkspark.field;

import static dev.zkspark.field.Numbers.R;
import static dev.zkspark.field.Numbers.scalar;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.math.BigInteger;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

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

  @Property(seed = "4", tries = 300)
  void raisesToPowers(@ForAll("numbers") BigInteger a, @ForAll @LongRange long exponent) {
    check(a.modPow(BigInteger.valueOf(exponent), R), scalar(a).pow(exponent));
  }

  @Property(seed = "5", tries = 300)
  void inverts(@ForAll("numbers") BigInteger a) {
    BigInteger nonzero = a.max(BigInteger.ONE);
    check(nonzero.modInverse(R), scalar(nonzero).inverse());
  }

  @Property(seed = "6")
  void givesItsMontgomeryForm(@ForAll("numbers") BigInteger a) {
    assertArrayEquals(
        Numbers.littleEndian(a.shiftLeft(256).mod(R), Fr.BYTES), scalar(a).toMontgomery());
  }

  @Example
  void givesThePublishedRootsOfUnity() {
    // The constants of blst and of ffjavascript.
    check(
        new BigInteger("16a2a19edfe81f20d09b681922c813b4b63683508c2280b93829971f439f0d2b", 16),
        Fr.rootOfUnity(7, 32));
    check(
        new BigInteger("0212d79e5b416b6f0fd56dc8d168d6c0c4024ff270b3e0941b788f500b912f1f", 16),
        Fr.rootOfUnity(5, 32));
    for (int logSize = 1; logSize <= Fr.MAX_LOG_SIZE; logSize++) {
      assertEquals(Fr.rootOfUnity(7, logSize - 1), Fr.rootOfUnity(7, logSize).pow(2));
    }
    assertEquals(Fr.of(-1), Fr.rootOfUnity(7, 1));
  }

  @Example
  void refusesWhatIsUndefined() {
    assertThrows(ArithmeticException.class, Fr.ZERO::inverse);
    assertThrows(IllegalArgumentException.class, () -> Fr.ONE.pow(-1));
    assertThrows(IllegalArgumentException.class, () -> Fr.rootOfUnity(7, -1));
    assertThrows(IllegalArgumentException.class, () -> Fr.rootOfUnity(7, 33));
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
