package dev.zkspark.pairing;

import dev.zkspark.field.Field;
import dev.zkspark.field.Fp2;
import java.math.BigInteger;

/** An immutable polynomial in w over Fp2, where w^6 = 1 + u. */
final class Fp12 {
  private static final int DEGREE = 6;
  private static final long[] W_TO_THE_SIXTH = Field.constant(BigInteger.ONE, BigInteger.ONE);

  private final Fp2 field;
  private final long[][] coefficients;

  /** Takes the first six coefficients, lowest first, or zero for those that are left out. */
  Fp12(Fp2 field, long[]... lowest) {
    this.field = field;
    coefficients = new long[DEGREE][];
    for (int i = 0; i < DEGREE; i++) {
      coefficients[i] = i < lowest.length ? lowest[i] : field.zero();
    }
  }

  static Fp12 one(Fp2 field) {
    return new Fp12(field, Field.constant(BigInteger.ONE, BigInteger.ZERO));
  }

  Fp12 multiply(Fp12 other) {
    long[][] product = new long[2 * DEGREE - 1][field.limbs()];
    long[] term = field.zero();
    for (int i = 0; i < DEGREE; i++) {
      for (int j = 0; j < DEGREE; j++) {
        field.multiply(term, coefficients[i], other.coefficients[j]);
        field.add(product[i + j], product[i + j], term);
      }
    }
    for (int i = DEGREE; i < product.length; i++) {
      field.multiply(term, product[i], W_TO_THE_SIXTH);
      field.add(product[i - DEGREE], product[i - DEGREE], term);
    }
    return new Fp12(field, product);
  }

  Fp12 pow(BigInteger exponent) {
    Fp12 power = one(field);
    for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
      power = power.multiply(power);
      if (exponent.testBit(bit)) {
        power = power.multiply(this);
      }
    }
    return power;
  }

  /** Whether it lies in the subfield Fp6, which has only the even powers of w. */
  boolean isInFp6() {
    return Field.isZero(coefficients[1])
        && Field.isZero(coefficients[3])
        && Field.isZero(coefficients[5]);
  }
}
