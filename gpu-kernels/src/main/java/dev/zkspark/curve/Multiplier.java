package dev.zkspark.curve;

import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Multiplies points of the subgroup by scalars.
 *
 * <p>A {@link ScalarSplit} gives two or four short parts, which share their doublings (GLV:
 * Gallant, Lambert and Vanstone, Crypto 2001; Galbraith, Lin and Scott,
 * https://eprint.iacr.org/2008/194). Each part is in windowed non-adjacent form (Hankerson, Menezes
 * and Vanstone, Guide to Elliptic Curve Cryptography, section 3.3.1).
 */
public final class Multiplier {
  private static final int WINDOW_BITS = 5;
  private static final int ODD_MULTIPLES = 1 << (WINDOW_BITS - 2);
  private static final int SCALAR_BITS = Fr.BYTES * Byte.SIZE;

  private final GroupLaw law;
  private final ScalarSplit split;

  /** For each part, the point times the part's power of the eigenvalue, times 1, 3, 5 and so on. */
  private final Jacobian[][] multiples;

  /** For each part, a digit for each bit and one for the last carry. */
  private final int[][] digits;

  private final Jacobian term;

  /** A multiplier that shares the law's scratch space, and so its thread. */
  public Multiplier(GroupLaw law) {
    this.law = law;
    split = law.group().parameters().endomorphism().split();
    multiples = new Jacobian[split.parts()][ODD_MULTIPLES];
    for (Jacobian[] row : multiples) {
      Arrays.setAll(row, i -> new Jacobian(law.field()));
    }
    digits = new int[split.parts()][SCALAR_BITS / split.parts() + 1];
    term = new Jacobian(law.field());
  }

  /** Multiplies p by a scalar. */
  public void multiply(Jacobian p, Fr scalar) {
    if (p.isInfinity()) {
      return;
    }
    tabulate(p);
    BigInteger[] parts = split.of(scalar.toBigInteger());
    for (int part = 0; part < parts.length; part++) {
      recode(digits[part], parts[part]);
    }
    p.setInfinity();
    for (int bit = digits[0].length - 1; bit >= 0; bit--) {
      if (!p.isInfinity()) {
        law.twice(p);
      }
      for (int part = 0; part < digits.length; part++) {
        addMultiple(p, multiples[part], digits[part][bit]);
      }
    }
  }

  private void addMultiple(Jacobian p, Jacobian[] oddMultiples, int digit) {
    if (digit != 0) {
      term.set(oddMultiples[Math.abs(digit) / 2]);
      if (digit < 0) {
        law.negate(term);
      }
      law.add(p, term);
    }
  }

  private void tabulate(Jacobian p) {
    term.set(p);
    law.twice(term);
    multiples[0][0].set(p);
    for (int i = 1; i < ODD_MULTIPLES; i++) {
      multiples[0][i].set(multiples[0][i - 1]);
      law.add(multiples[0][i], term);
    }
    for (int part = 1; part < multiples.length; part++) {
      for (int i = 0; i < ODD_MULTIPLES; i++) {
        multiples[part][i].set(multiples[part - 1][i]);
        law.applyEndomorphism(multiples[part][i]);
      }
    }
  }

  /** Odd digits below 2^(WINDOW_BITS - 1) in magnitude, at least a window apart. */
  private static void recode(int[] digits, BigInteger part) {
    long high = part.abs().shiftRight(Long.SIZE).longValue();
    long low = part.abs().longValue();
    for (int bit = 0; bit < digits.length; bit++) {
      // The lowest bits, as a signed number, if they are odd.
      int spare = Long.SIZE - WINDOW_BITS;
      int digit = (low & 1) == 0 ? 0 : (int) ((low << spare) >> spare);
      digits[bit] = digit * part.signum();
      // Only a negative digit can carry, and a part is too far below 2^128 to overflow.
      low -= digit;
      high += digit < 0 && low == 0 ? 1 : 0;
      low = (low >>> 1) | (high << (Long.SIZE - 1));
      high >>>= 1;
    }
  }
}
