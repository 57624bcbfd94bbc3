package dev.zkspark.field;

import java.math.BigInteger;

/** A base field of 381 bits, with its product unrolled so that the limbs stay in registers. */
final class SevenLimbs extends BaseField {
  static final int COUNT = 7;

  // The limbs of the modulus, shifted by ALIGN.
  private final long p0;
  private final long p1;
  private final long p2;
  private final long p3;
  private final long p4;
  private final long p5;
  private final long p6;

  SevenLimbs(BigInteger modulus) {
    super(modulus, COUNT);
    p0 = p[0] << ALIGN;
    p1 = p[1] << ALIGN;
    p2 = p[2] << ALIGN;
    p3 = p[3] << ALIGN;
    p4 = p[4] << ALIGN;
    p5 = p[5] << ALIGN;
    p6 = p[6] << ALIGN;
  }

  @Override
  void add(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    addLimbs(COUNT, out, outAt, a, aAt, b, bAt);
  }

  @Override
  void subtract(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    subtractLimbs(COUNT, out, outAt, a, aAt, b, bAt);
  }

  @Override
  void multiply(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    long b0 = b[bAt] << ALIGN;
    long b1 = b[bAt + 1] << ALIGN;
    long b2 = b[bAt + 2] << ALIGN;
    long b3 = b[bAt + 3] << ALIGN;
    long b4 = b[bAt + 4] << ALIGN;
    long b5 = b[bAt + 5] << ALIGN;
    long b6 = b[bAt + 6] << ALIGN;
    long t0 = 0;
    long t1 = 0;
    long t2 = 0;
    long t3 = 0;
    long t4 = 0;
    long t5 = 0;
    long t6 = 0;
    for (int i = 0; i < COUNT; i++) {
      long x = a[aAt + i] << ALIGN;
      long lowest = t0 + low(x, b0);
      long m = ((lowest * negatedInverse) & MASK) << ALIGN;
      long carry = (lowest + MASK) >>> BITS;
      t0 = t1 + high(x, b0) + low(x, b1) + high(m, p0) + low(m, p1) + carry;
      t1 = t2 + high(x, b1) + low(x, b2) + high(m, p1) + low(m, p2);
      t2 = t3 + high(x, b2) + low(x, b3) + high(m, p2) + low(m, p3);
      t3 = t4 + high(x, b3) + low(x, b4) + high(m, p3) + low(m, p4);
      t4 = t5 + high(x, b4) + low(x, b5) + high(m, p4) + low(m, p5);
      t5 = t6 + high(x, b5) + low(x, b6) + high(m, p5) + low(m, p6);
      t6 = high(x, b6) + high(m, p6);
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
    // The result is below p (1 + 2^-9), so it seldom needs reducing.
    if (t6 >= p[6]) {
      subtract(out, outAt, out, outAt, p, 0);
    }
  }
}
