package dev.zkspark.curve;

import dev.zkspark.field.FrWords;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Multiplies points of the subgroup by scalars, with no allocation.
 *
 * <p>The curve's endomorphism, negated, multiplies by z^2 in G1 and by -z in G2. Written in that
 * base, a scalar has two or four short parts, which share their doublings (Gallant, Lambert and
 * Vanstone, Crypto 2001; Galbraith, Lin and Scott, https://eprint.iacr.org/2008/194). Each part is
 * in windowed non-adjacent form (Hankerson et al., Guide to Elliptic Curve Cryptography, 3.3.1).
 */
public final class Multiplier {
  private static final int WINDOW_BITS = 5;
  private static final int ODD_MULTIPLES = 1 << (WINDOW_BITS - 2);
  private static final int SCALAR_BITS = FrWords.COUNT * Long.SIZE;

  private final Curve curve;
  private final long baseHigh;
  private final long baseLow;
  private final int partBits;

  /** For each part, the point times the part's power of the base, times 1, 3, 5 and so on. */
  private final Jacobian[][] multiples;

  /** For each part, a digit for each bit and one for the last carry. */
  private final int[][] digits;

  private final long[] quotient = new long[FrWords.COUNT];
  private final Jacobian term;

  /** A multiplier that shares the curve's scratch space, and so its thread. */
  public Multiplier(Curve curve) {
    this.curve = curve;
    int parts = 2 * curve.group().degree();
    partBits = SCALAR_BITS / parts;
    BigInteger base =
        new BigInteger(Long.toUnsignedString(CurveConstants.MINUS_Z)).pow(partBits / Long.SIZE);
    baseHigh = base.shiftRight(Long.SIZE).longValue();
    baseLow = base.longValue();
    multiples = new Jacobian[parts][ODD_MULTIPLES];
    for (Jacobian[] row : multiples) {
      Arrays.setAll(row, i -> new Jacobian(curve.field()));
    }
    digits = new int[parts][partBits + 1];
    term = new Jacobian(curve.field());
  }

  /** Multiplies p by a scalar below r, in the form of {@link FrWords}. */
  public void multiply(Jacobian p, long[] scalar) {
    if (p.isInfinity()) {
      return;
    }
    tabulate(p);
    FrWords.copy(quotient, scalar);
    for (int[] part : digits) {
      takeLowestPart(part);
    }
    p.setInfinity();
    for (int bit = partBits; bit >= 0; bit--) {
      if (!p.isInfinity()) {
        curve.twice(p);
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
        curve.negate(term);
      }
      curve.add(p, term);
    }
  }

  private void tabulate(Jacobian p) {
    term.set(p);
    curve.twice(term);
    multiples[0][0].set(p);
    for (int i = 1; i < ODD_MULTIPLES; i++) {
      multiples[0][i].set(multiples[0][i - 1]);
      curve.add(multiples[0][i], term);
    }
    for (int part = 1; part < multiples.length; part++) {
      for (int i = 0; i < ODD_MULTIPLES; i++) {
        multiples[part][i].set(multiples[part - 1][i]);
        curve.applyEndomorphism(multiples[part][i]);
        curve.negate(multiples[part][i]);
      }
    }
  }

  /** Divides the quotient by the base, one bit at a time, and recodes the remainder. */
  private void takeLowestPart(int[] part) {
    long high = 0;
    long low = 0;
    for (int bit = SCALAR_BITS - 1; bit >= 0; bit--) {
      int word = bit / Long.SIZE;
      boolean overflows = high < 0;
      high = (high << 1) | (low >>> (Long.SIZE - 1));
      low = (low << 1) | (quotient[word] >>> (Long.SIZE - 1));
      quotient[word] <<= 1;
      int borrow = Long.compareUnsigned(low, baseLow) < 0 ? 1 : 0;
      if (overflows || Long.compareUnsigned(high, baseHigh + borrow) >= 0) {
        high -= baseHigh + borrow;
        low -= baseLow;
        quotient[word] |= 1;
      }
    }
    recode(part, high, low);
  }

  /** Odd digits below 2^(WINDOW_BITS - 1) in magnitude, at least a window apart. */
  private static void recode(int[] part, long high, long low) {
    for (int bit = 0; bit < part.length; bit++) {
      // The lowest bits, as a signed number, if they are odd.
      int spare = Long.SIZE - WINDOW_BITS;
      int digit = (low & 1) == 0 ? 0 : (int) ((low << spare) >> spare);
      part[bit] = digit;
      // Only a negative digit can carry, and a part is too far below 2^128 to overflow.
      low -= digit;
      high += digit < 0 && low == 0 ? 1 : 0;
      low = (low >>> 1) | (high << (Long.SIZE - 1));
      high >>>= 1;
    }
  }
}
