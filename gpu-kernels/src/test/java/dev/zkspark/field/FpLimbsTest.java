package dev.zkspark.field;

import static dev.zkspark.field.Numbers.P;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.math.BigInteger;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The operands are raw limbs, so that the edge cases are those of the carries. */
class FpLimbsTest {
  private static final BigInteger RADIX = BigInteger.ONE.shiftLeft(392);

  private interface Operation {
    void apply(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt);
  }

  @Provide
  Arbitrary<BigInteger> numbers() {
    return Numbers.below(P);
  }

  @Property(seed = "1", tries = 3000)
  void adds(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
    check(a.add(b), FpLimbs::add, a, b);
  }

  @Property(seed = "2", tries = 3000)
  void subtracts(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
    check(a.subtract(b), FpLimbs::subtract, a, b);
  }

  @Property(seed = "3", tries = 3000)
  void multiplies(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger b) {
    check(a.multiply(b).multiply(RADIX.modInverse(P)), FpLimbs::multiply, a, b);
  }

  /** Only products near 0 or p reach the last subtraction, and random operands seldom give one. */
  @Property(seed = "4", tries = 3000)
  void reachesAnyProduct(@ForAll("numbers") BigInteger a, @ForAll("numbers") BigInteger product) {
    BigInteger factor = a.max(BigInteger.ONE);
    BigInteger other = product.multiply(RADIX).multiply(factor.modInverse(P)).mod(P);
    check(product, FpLimbs::multiply, factor, other);
  }

  private static void check(BigInteger expected, Operation operation, BigInteger a, BigInteger b) {
    long[] overA = FpLimbs.of(a);
    long[] overB = FpLimbs.of(b);
    operation.apply(overA, 0, overA, 0, overB, 0);
    operation.apply(overB, 0, FpLimbs.of(a), 0, overB, 0);
    assertArrayEquals(FpLimbs.of(expected.mod(P)), overA);
    assertArrayEquals(overA, overB);
  }
}
