package dev.zkspark.field;

import java.math.BigInteger;

/** The integers modulo p: the coordinates of G1. */
public final class Fp extends Field {
  private static final BigInteger INVERSE_EXPONENT = FpLimbs.MODULUS.subtract(BigInteger.TWO);

  /** (p + 1) / 4, which gives square roots because p is 3 modulo 4. */
  private static final BigInteger ROOT_EXPONENT = FpLimbs.MODULUS.add(BigInteger.ONE).shiftRight(2);

  /** The field. */
  public Fp() {
    super(1);
  }

  @Override
  public void add(long[] out, long[] a, long[] b) {
    FpLimbs.add(out, 0, a, 0, b, 0);
  }

  @Override
  public void subtract(long[] out, long[] a, long[] b) {
    FpLimbs.subtract(out, 0, a, 0, b, 0);
  }

  @Override
  public void multiply(long[] out, long[] a, long[] b) {
    FpLimbs.multiply(out, 0, a, 0, b, 0);
  }

  @Override
  public void square(long[] out, long[] a) {
    multiply(out, a, a);
  }

  @Override
  public void invert(long[] out, long[] a) {
    copy(out, power(a, INVERSE_EXPONENT));
  }

  @Override
  public void frobenius(long[] out, long[] a) {
    copy(out, a);
  }

  @Override
  long[] rootCandidate(long[] a) {
    return power(a, ROOT_EXPONENT);
  }
}
