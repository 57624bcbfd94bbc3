package dev.zkspark.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.contract.Published;
import dev.zkspark.curve.Curve;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;

class FrTest {
  /** The constants of blst, of ffjavascript on both curves, and of halo2curves. */
  @Example
  void givesThePublishedRootsOfUnity() {
    assertRoot(
        Curve.BLS12_381, 7, 32, "16a2a19edfe81f20d09b681922c813b4b63683508c2280b93829971f439f0d2b");
    assertRoot(
        Curve.BLS12_381, 5, 32, "0212d79e5b416b6f0fd56dc8d168d6c0c4024ff270b3e0941b788f500b912f1f");
    assertRoot(
        Curve.BN254, 5, 28, "2a3c09f0a58a7e8500e0a7eb8ef62abc402d111e41112ed49bd61b6e725b19f0");
    assertRoot(
        Curve.BN254, 7, 28, "03ddb9f5166d18b798865ea93dd31f743215cf6dd39329c8d34f1ed960c37c9c");
  }

  @Example
  void bn254HasNoRootOfAnOrderAbove2To28() {
    for (int logSize = 29; logSize <= 32; logSize++) {
      int tooLarge = logSize;
      Exception refusal =
          assertThrows(
              IllegalArgumentException.class, () -> Curve.BN254.scalars().rootOfUnity(5, tooLarge));
      assertTrue(refusal.getMessage().contains("2^" + logSize), refusal.getMessage());
    }
  }

  @Example
  void curvesDoNotMix() {
    Fr bls = Curve.BLS12_381.scalars().of(2);
    Fr bn = Curve.BN254.scalars().of(2);
    assertNotEquals(bls, bn);
    for (BiConsumer<Fr, Fr> operation :
        List.<BiConsumer<Fr, Fr>>of(Fr::add, Fr::subtract, Fr::multiply)) {
      assertThrows(IllegalArgumentException.class, () -> operation.accept(bls, bn));
      assertThrows(IllegalArgumentException.class, () -> operation.accept(bn, bls));
    }
  }

  private static void assertRoot(Curve curve, int base, int logSize, String hex) {
    assertEquals(
        hex, HexFormat.of().formatHex(curve.scalars().rootOfUnity(base, logSize).toBigEndian()));
  }

  @Group
  class OnBls12381 extends Properties {
    OnBls12381() {
      super(Curve.BLS12_381);
    }
  }

  @Group
  class OnBn254 extends Properties {
    OnBn254() {
      super(Curve.BN254);
    }
  }

  abstract static class Properties {
    private final Curve curve;
    private final ScalarField field;
    private final BigInteger r;
    private final int twoAdicity;

    Properties(Curve curve) {
      this.curve = curve;
      field = curve.scalars();
      r = Published.of(curve).r();
      twoAdicity = Published.of(curve).twoAdicity();
    }

    @Provide
    Arbitrary<BigInteger> numbers() {
      return Numbers.below(r);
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
      check(BigInteger.valueOf(value), field.of(value));
    }

    @Property(seed = "3")
    void reducesAnyBytes(@ForAll("numbers") BigInteger a) {
      BigInteger largest = BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE);
      for (BigInteger value :
          List.of(
              a.add(r),
              largest.subtract(a),
              largest.subtract(a).subtract(r),
              largest.shiftRight(1).add(a))) {
        check(value, field.fromBigEndianReduced(Numbers.bigEndian(value, Fr.BYTES)));
      }
    }

    @Property(seed = "4", tries = 300)
    void raisesToPowers(@ForAll("numbers") BigInteger a, @ForAll @LongRange long exponent) {
      check(a.modPow(BigInteger.valueOf(exponent), r), scalar(a).pow(exponent));
    }

    @Property(seed = "5", tries = 300)
    void inverts(@ForAll("numbers") BigInteger a) {
      BigInteger nonzero = a.max(BigInteger.ONE);
      check(nonzero.modInverse(r), scalar(nonzero).inverse());
    }

    @Property(seed = "6")
    void givesItsMontgomeryForm(@ForAll("numbers") BigInteger a) {
      assertArrayEquals(
          Numbers.littleEndian(a.shiftLeft(256).mod(r), Fr.BYTES), scalar(a).toMontgomery());
    }

    @Example
    void eachRootOfUnityIsTheSquareOfTheNext() {
      for (int logSize = 1; logSize <= twoAdicity; logSize++) {
        assertEquals(field.rootOfUnity(7, logSize - 1), field.rootOfUnity(7, logSize).pow(2));
      }
      assertEquals(field.of(-1), field.rootOfUnity(7, 1));
    }

    @Example
    void refusesWhatIsUndefined() {
      assertThrows(ArithmeticException.class, field.zero()::inverse);
      assertThrows(IllegalArgumentException.class, () -> field.one().pow(-1));
      assertThrows(IllegalArgumentException.class, () -> field.rootOfUnity(7, -1));
      assertThrows(IllegalArgumentException.class, () -> field.rootOfUnity(7, twoAdicity + 1));
    }

    @Example
    void refusesOtherLengths() {
      assertThrows(IllegalArgumentException.class, () -> field.fromBigEndianReduced(new byte[33]));
    }

    @Example
    void printsNoValue() {
      assertEquals(field.zero().toString(), field.of(123456789).toString());
    }

    private Fr scalar(BigInteger value) {
      return Numbers.scalar(curve, value);
    }

    private void check(BigInteger expected, Fr actual) {
      assertEquals(expected.mod(r), new BigInteger(1, actual.toBigEndian()));
    }
  }
}
