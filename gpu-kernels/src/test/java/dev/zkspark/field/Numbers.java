package dev.zkspark.field;

import java.math.BigInteger;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** The moduli, derived from the curve's parameter, and numbers that provoke carries. */
public final class Numbers {
  private static final BigInteger Z = new BigInteger("-d201000000010000", 16);

  public static final BigInteger R = Z.pow(4).subtract(Z.pow(2)).add(BigInteger.ONE);
  public static final BigInteger P =
      Z.subtract(BigInteger.ONE).pow(2).multiply(R).divide(BigInteger.valueOf(3)).add(Z);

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
  public static Fr scalar(BigInteger value) {
    return Fr.fromBigEndianReduced(bigEndian(value.mod(R), Fr.BYTES));
  }
}
