package dev.zkspark.curve;

import java.math.BigInteger;

/**
 * Writes a scalar k as k0 + k1 e + k2 e^2 + ... modulo r, where e is an {@link Endomorphism}'s
 * eigenvalue. The parts are signed, and have at most 256 / {@link #parts} bits each.
 */
sealed interface ScalarSplit {
  int parts();

  /** The parts of a scalar below r, lowest first. */
  BigInteger[] of(BigInteger scalar);

  /** For an eigenvalue that is as short as a part: the parts are the digits in that base. */
  record ByDivision(BigInteger eigenvalue, int parts) implements ScalarSplit {
    @Override
    public BigInteger[] of(BigInteger scalar) {
      BigInteger[] digits = new BigInteger[parts];
      BigInteger rest = scalar;
      for (int i = 0; i < parts - 1; i++) {
        BigInteger[] quotientAndRemainder = rest.divideAndRemainder(eigenvalue);
        rest = quotientAndRemainder[0];
        digits[i] = quotientAndRemainder[1];
      }
      digits[parts - 1] = rest;
      return digits;
    }
  }

  /**
   * For a long eigenvalue e. (a1, b1) and (a2, b2) are short, have a + b e = 0 modulo r, and have
   * the determinant r. The parts are the way from a near point of their lattice to (k, 0):
   * Hankerson, Menezes and Vanstone, Guide to Elliptic Curve Cryptography, algorithm 3.74.
   */
  record ByLattice(BigInteger a1, BigInteger b1, BigInteger a2, BigInteger b2, BigInteger r)
      implements ScalarSplit {
    @Override
    public int parts() {
      return 2;
    }

    @Override
    public BigInteger[] of(BigInteger scalar) {
      BigInteger c1 = b2.multiply(scalar).divide(r);
      BigInteger c2 = b1.negate().multiply(scalar).divide(r);
      return new BigInteger[] {
        scalar.subtract(c1.multiply(a1)).subtract(c2.multiply(a2)),
        c1.multiply(b1).add(c2.multiply(b2)).negate()
      };
    }
  }
}
