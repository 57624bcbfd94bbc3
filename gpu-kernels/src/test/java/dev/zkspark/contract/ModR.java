package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Order;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.Random;

/** The reference's arithmetic modulo one curve's r. {@link Fr} only carries the numbers. */
record ModR(Curve curve) {
  static ModR of(Group group) {
    return new ModR(group.curve());
  }

  BigInteger r() {
    return Published.of(curve).r();
  }

  Fr fr(BigInteger value) {
    return curve.scalars().fromBigEndianReduced(Bytes.bigEndian(value.mod(r()), Fr.BYTES));
  }

  Fr fr(long value) {
    return fr(BigInteger.valueOf(value));
  }

  static BigInteger number(Fr value) {
    return new BigInteger(1, value.toBigEndian());
  }

  BigInteger draw(Random random) {
    return new BigInteger(320, random).mod(r());
  }

  Fr random(long seed) {
    return fr(draw(new Random(seed)));
  }

  /** The root of unity of order 2^logSize that is built on {@code base}. */
  Fr root(int base, int logSize) {
    assertTrue(logSize <= Published.of(curve).twoAdicity(), "there is no such root");
    BigInteger exponent = r().subtract(BigInteger.ONE).shiftRight(logSize);
    return fr(BigInteger.valueOf(base).modPow(exponent, r()));
  }

  Fr inverse(Fr value) {
    return fr(number(value).modInverse(r()));
  }

  BigInteger power(Fr base, long exponent) {
    return power(number(base), exponent);
  }

  BigInteger power(BigInteger base, long exponent) {
    return base.modPow(BigInteger.valueOf(exponent), r());
  }

  BigInteger product(BigInteger... factors) {
    BigInteger product = BigInteger.ONE;
    for (BigInteger factor : factors) {
      product = product.multiply(factor);
    }
    return product.mod(r());
  }

  /** The position with its lowest {@code logSize} bits put in {@code order}. */
  static long arrange(Order order, long position, int logSize) {
    if (order == Order.NATURAL) {
      return position;
    }
    long result = position >> logSize;
    for (int bit = 0; bit < logSize; bit++) {
      result = 2 * result + ((position >> bit) & 1);
    }
    return result;
  }
}
