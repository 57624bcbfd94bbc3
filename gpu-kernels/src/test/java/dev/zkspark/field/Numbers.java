package dev.zkspark.field;

import dev.zkspark.contract.Published;
import dev.zkspark.curve.Curve;
import java.math.BigInteger;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Numbers that provoke carries. */
public final class Numbers {
  private Numbers() {}

  /** Uniform numbers, and those next to a power of two, to its negation or to half the modulus. */
  public static Arbitrary<BigInteger> below(BigInteger modulus) {
    Arbitrary<BigInteger> uniform =
        Arbitraries.randomValue(random -> new BigInteger(2 * modulus.bitLength(), random));
    Arbitrary<BigInteger> powers =
        Arbitraries.integers().between(0, modulus.bitLength()).map(BigInteger.ONE::shiftLeft);
    Arbitrary<BigInteger> ends = Arbitraries.of(BigInteger.ZERO, modulus.shiftRight(1));
    Arbitrary<BigInteger> edges =
        Arbitraries.oneOf(List.of(powers, powers.map(BigInteger::negate), ends))
            .flatMap(edge -> Arbitraries.of(-1L, 0L, 1L).map(BigInteger::valueOf).map(edge::add));
    return Arbitraries.oneOf(List.of(uniform, edges)).map(value -> value.mod(modulus));
  }

  /** The lowest {@code length} bytes of a number. */
  public static byte[] bigEndian(BigInteger value, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[length - 1 - i] = value.shiftRight(i * Byte.SIZE).byteValue();
    }
    return bytes;
  }

  /** The lowest {@code length} bytes of a number. */
  public static byte[] littleEndian(BigInteger value, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = value.shiftRight(i * Byte.SIZE).byteValue();
    }
    return bytes;
  }

  /** Any number, modulo r. */
  public static Fr scalar(Curve curve, BigInteger value) {
    return curve
        .scalars()
        .fromBigEndianReduced(bigEndian(value.mod(Published.of(curve).r()), Fr.BYTES));
  }
}
