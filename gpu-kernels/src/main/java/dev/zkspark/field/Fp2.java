package dev.zkspark.field;

import java.math.BigInteger;
import java.util.Arrays;

/** The elements c0 + c1 u over Fp, where u^2 = -1: the coordinates of G2. */
public final class Fp2 extends Field {
  // The offsets of the coefficients in an element.
  private static final int C0 = 0;
  private static final int C1 = FpLimbs.COUNT;

  private static final long[] U = constant(BigInteger.ZERO, BigInteger.ONE);
  private static final long[] MINUS_ONE = constant(BigInteger.ONE.negate(), BigInteger.ZERO);
  private static final BigInteger P_MINUS_3_OVER_4 = FpLimbs.MODULUS.shiftRight(2);
  private static final BigInteger P_MINUS_1_OVER_2 = FpLimbs.MODULUS.shiftRight(1);

  private final Fp base = new Fp();
  private final long[] s = base.zero();
  private final long[] t = base.zero();
  private final long[] v = base.zero();

  /** The field, with scratch space for one thread. */
  public Fp2() {
    super(2);
  }

  @Override
  public void add(long[] out, long[] a, long[] b) {
    FpLimbs.add(out, C0, a, C0, b, C0);
    FpLimbs.add(out, C1, a, C1, b, C1);
  }

  @Override
  public void subtract(long[] out, long[] a, long[] b) {
    FpLimbs.subtract(out, C0, a, C0, b, C0);
    FpLimbs.subtract(out, C1, a, C1, b, C1);
  }

  /** Karatsuba's: c0 = a0 b0 - a1 b1, and c1 = (a0 + a1)(b0 + b1) - a0 b0 - a1 b1. */
  @Override
  public void multiply(long[] out, long[] a, long[] b) {
    FpLimbs.add(s, 0, a, C0, a, C1);
    FpLimbs.add(t, 0, b, C0, b, C1);
    base.multiply(v, s, t);
    FpLimbs.multiply(s, 0, a, C0, b, C0);
    FpLimbs.multiply(t, 0, a, C1, b, C1);
    base.subtract(v, v, s);
    FpLimbs.subtract(out, C0, s, 0, t, 0);
    FpLimbs.subtract(out, C1, v, 0, t, 0);
  }

  /** c0 = (a0 + a1)(a0 - a1), and c1 = 2 a0 a1. */
  @Override
  public void square(long[] out, long[] a) {
    FpLimbs.add(s, 0, a, C0, a, C1);
    FpLimbs.subtract(t, 0, a, C0, a, C1);
    FpLimbs.multiply(v, 0, a, C0, a, C1);
    FpLimbs.multiply(out, C0, s, 0, t, 0);
    FpLimbs.add(out, C1, v, 0, v, 0);
  }

  /** The conjugate, divided by the norm a0^2 + a1^2. */
  @Override
  public void invert(long[] out, long[] a) {
    FpLimbs.multiply(s, 0, a, C0, a, C0);
    FpLimbs.multiply(t, 0, a, C1, a, C1);
    base.add(v, s, t);
    base.invert(v, v);
    frobenius(out, a);
    FpLimbs.multiply(out, C0, out, C0, v, 0);
    FpLimbs.multiply(out, C1, out, C1, v, 0);
  }

  @Override
  public void frobenius(long[] out, long[] a) {
    Arrays.fill(s, 0);
    copy(out, a);
    FpLimbs.subtract(out, C1, s, 0, a, C1);
  }

  /** Algorithm 9 of Adj and Rodriguez-Henriquez, https://eprint.iacr.org/2012/685. */
  @Override
  long[] rootCandidate(long[] a) {
    long[] alpha = power(a, P_MINUS_3_OVER_4);
    long[] root = zero();
    multiply(root, alpha, a);
    multiply(alpha, alpha, root);
    subtract(alpha, alpha, MINUS_ONE);
    multiply(root, root, isZero(alpha) ? U : power(alpha, P_MINUS_1_OVER_2));
    return root;
  }
}
