package dev.zkspark.field;

import java.math.BigInteger;

/**
 * Arithmetic modulo p on seven limbs of 56 bits, lowest first, at an offset in an array.
 *
 * <p>Java has no carry flag, so the eight spare bits of each limb collect carries until the end of
 * an operation. Operands and results are below p, and a result may overwrite an operand.
 */
final class FpLimbs {
  static final int COUNT = 7;
  static final int BITS = 56;

  static final BigInteger MODULUS =
      new BigInteger(
          "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
              + "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
          16);

  private static final long MASK = (1L << BITS) - 1;

  /** With both factors shifted this far, their product's high word starts at the next limb. */
  private static final int ALIGN = (Long.SIZE - BITS) / 2;

  private static final long[] P = of(MODULUS);
  private static final long P0 = P[0];
  private static final long P1 = P[1];
  private static final long P2 = P[2];
  private static final long P3 = P[3];
  private static final long P4 = P[4];
  private static final long P5 = P[5];
  private static final long P6 = P[6];

  /** -1/p modulo 2^56. */
  private static final long NEGATED_INVERSE =
      MODULUS.negate().modInverse(BigInteger.ONE.shiftLeft(BITS)).longValue();

  private FpLimbs() {}

  /** The limbs of a constant. */
  static long[] of(BigInteger value) {
    long[] limbs = new long[COUNT];
    for (int i = 0; i < COUNT; i++) {
      limbs[i] = value.shiftRight(i * BITS).longValue() & MASK;
    }
    return limbs;
  }

  static boolean isReduced(long[] a, int at) {
    return isBelow(a, at, P);
  }

  static boolean isBelow(long[] a, int at, long[] bound) {
    int i = COUNT - 1;
    while (i > 0 && a[at + i] == bound[i]) {
      i--;
    }
    return a[at + i] < bound[i];
  }

  static void add(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    long carry = 0;
    for (int i = 0; i < COUNT; i++) {
      carry += a[aAt + i] + b[bAt + i] - P[i];
      out[outAt + i] = carry & MASK;
      carry >>= BITS;
    }
    addModulusIf(carry, out, outAt);
  }

  static void subtract(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    long carry = 0;
    for (int i = 0; i < COUNT; i++) {
      carry += a[aAt + i] - b[bAt + i];
      out[outAt + i] = carry & MASK;
      carry >>= BITS;
    }
    addModulusIf(carry, out, outAt);
  }

  /** The condition is all ones or zero: a branch on it would be mispredicted half the time. */
  private static void addModulusIf(long condition, long[] out, int at) {
    long carry = 0;
    for (int i = 0; i < COUNT; i++) {
      carry += out[at + i] + (P[i] & condition);
      out[at + i] = carry & MASK;
      carry >>= BITS;
    }
  }

  /**
   * Montgomery's product a b / 2^392, by operand scanning (Koc, Acar and Kaliski, 1996). Each round
   * adds one limb of a times b, and the multiple of p that lets the lowest limb be dropped.
   */
  static void multiply(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    long b0 = b[bAt];
    long b1 = b[bAt + 1];
    long b2 = b[bAt + 2];
    long b3 = b[bAt + 3];
    long b4 = b[bAt + 4];
    long b5 = b[bAt + 5];
    long b6 = b[bAt + 6];
    long t0 = 0;
    long t1 = 0;
    long t2 = 0;
    long t3 = 0;
    long t4 = 0;
    long t5 = 0;
    long t6 = 0;
    for (int i = 0; i < COUNT; i++) {
      long x = a[aAt + i];
      long lowest = t0 + low(x, b0);
      long m = (lowest * NEGATED_INVERSE) & MASK;
      long carry = (lowest + MASK) >>> BITS;
      t0 = t1 + high(x, b0) + low(x, b1) + high(m, P0) + low(m, P1) + carry;
      t1 = t2 + high(x, b1) + low(x, b2) + high(m, P1) + low(m, P2);
      t2 = t3 + high(x, b2) + low(x, b3) + high(m, P2) + low(m, P3);
      t3 = t4 + high(x, b3) + low(x, b4) + high(m, P3) + low(m, P4);
      t4 = t5 + high(x, b4) + low(x, b5) + high(m, P4) + low(m, P5);
      t5 = t6 + high(x, b5) + low(x, b6) + high(m, P5) + low(m, P6);
      t6 = high(x, b6) + high(m, P6);
    }
    t1 += t0 >>> BITS;
    t2 += t1 >>> BITS;
    t3 += t2 >>> BITS;
    t4 += t3 >>> BITS;
    t5 += t4 >>> BITS;
    t6 += t5 >>> BITS;
    out[outAt] = t0 & MASK;
    out[outAt + 1] = t1 & MASK;
    out[outAt + 2] = t2 & MASK;
    out[outAt + 3] = t3 & MASK;
    out[outAt + 4] = t4 & MASK;
    out[outAt + 5] = t5 & MASK;
    out[outAt + 6] = t6;
    // The result is below p (1 + 2^-11), so it seldom needs reducing.
    if (t6 >= P6) {
      subtract(out, outAt, out, outAt, P, 0);
    }
  }

  private static long low(long a, long b) {
    return ((a << ALIGN) * (b << ALIGN)) >>> (2 * ALIGN);
  }

  private static long high(long a, long b) {
    return Math.multiplyHigh(a << ALIGN, b << ALIGN);
  }
}
