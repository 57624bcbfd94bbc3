package dev.zkspark.contract;

import static dev.zkspark.contract.Element.R;

import dev.zkspark.compute.Order;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.Random;

/** The reference's arithmetic modulo r, and its indexes. {@link Fr} only carries the numbers. */
final class Scalars {
  private Scalars() {}

  static Fr fr(BigInteger value) {
    return Fr.fromBigEndianReduced(Bytes.bigEndian(value.mod(R), Fr.BYTES));
  }

  static BigInteger number(Fr value) {
    return new BigInteger(1, value.toBigEndian());
  }

  static Fr random(long seed) {
    return fr(new BigInteger(320, new Random(seed)));
  }

  static Fr root(int base, int logSize) {
    return fr(BigInteger.valueOf(base).modPow(R.subtract(BigInteger.ONE).shiftRight(logSize), R));
  }

  static Fr inverse(Fr value) {
    return fr(number(value).modInverse(R));
  }

  static BigInteger power(Fr base, long exponent) {
    return power(number(base), exponent);
  }

  static BigInteger power(BigInteger base, long exponent) {
    return base.modPow(BigInteger.valueOf(exponent), R);
  }

  static BigInteger product(BigInteger... factors) {
    BigInteger product = BigInteger.ONE;
    for (BigInteger factor : factors) {
      product = product.multiply(factor);
    }
    return product.mod(R);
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
