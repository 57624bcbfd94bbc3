package dev.zkspark.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.zkspark.contract.Published;
import dev.zkspark.curve.Curve;
import java.math.BigInteger;
import java.util.Arrays;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The operands are raw limbs, so that the edge cases are those of the carries. */
class BaseFieldTest {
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
    private final BaseField base;
    private final BigInteger p;
    private final BigInteger radix;

    Properties(Curve curve) {
      base = curve.baseField();
      p = Published.of(curve).p();
      radix = BigInteger.ONE.shiftLeft(BaseField.BITS * base.limbs());
    }

    private interface Operation {
      void apply(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt);
    }

    @Provide
    Arbitrary<BigInteger> numbers() {
      return Numbers.below(p);
    }

    @Property(seed = "1", tries = 3000)
    void adds(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
      check(a.add(b), base::add, a, b);
    }

    @Property(seed = "2", tries = 3000)
    void subtracts(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
      check(a.subtract(b), base::subtract, a, b);
    }

    @Property(seed = "3", tries = 3000)
    void multiplies(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
      check(a.multiply(b).multiply(radix.modInverse(p)), base::multiply, a, b);
    }

    /**
     * Only products near 0 or p reach the last subtraction, and random operands seldom give one.
     */
    @Property(seed = "4", tries = 3000)
    void reachesAnyProduct(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger product) {
      BigInteger factor = a.max(BigInteger.ONE);
      BigInteger other = product.multiply(radix).multiply(factor.modInverse(p)).mod(p);
      check(product, base::multiply, factor, other);
    }

    @Property(seed = "5", tries = 3000)
    void multipliesSumsThatAreNotReduced(
        @ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
      long[] coefficients = Arrays.copyOf(limbs(a), 2 * base.limbs());
      System.arraycopy(limbs(b), 0, coefficients, base.limbs(), base.limbs());
      long[] sum = new long[base.limbs()];
      base.sumForProduct(sum, coefficients);
      base.multiply(sum, 0, sum, 0, sum, 0);
      assertArrayEquals(limbs(a.add(b).pow(2).multiply(radix.modInverse(p)).mod(p)), sum);
    }

    private long[] limbs(BigInteger value) {
      long[] limbs = new long[base.limbs()];
      Arrays.setAll(limbs, i -> value.shiftRight(i * BaseField.BITS).longValue() & BaseField.MASK);
      return limbs;
    }

    private void check(BigInteger expected, Operation operation, BigInteger a, BigInteger b) {
      long[] overA = limbs(a);
      long[] overB = limbs(b);
      operation.apply(overA, 0, overA, 0, overB, 0);
      operation.apply(overB, 0, limbs(a), 0, overB, 0);
      assertArrayEquals(limbs(expected.mod(p)), overA);
      assertArrayEquals(overA, overB);
    }
  }
}
