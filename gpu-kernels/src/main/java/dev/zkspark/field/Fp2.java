package dev.zkspark.field;

import java.util.Arrays;

/** The elements c0 + c1 u over Fp, where u^2 = -1: the coordinates of G2. */
public final class Fp2 extends Field {
  /** The offset of c1 in an element. That of c0 is 0. */
  private final int c1;

  private final Fp fp;
  private final long[] s;
  private final long[] t;
  private final long[] v;

  /** The field of degree 2 over {@code base}, with scratch space for one thread. */
  public Fp2(BaseField base) {
    super(base, 2);
    c1 = base.limbs();
    fp = new Fp(base);
    s = fp.zero();
    t = fp.zero();
    v = fp.zero();
  }

  @Override
  public void add(long[] out, long[] a, long[] b) {
    base.add(out, 0, a, 0, b, 0);
    base.add(out, c1, a, c1, b, c1);
  }

  @Override
  public void subtract(long[] out, long[] a, long[] b) {
    base.subtract(out, 0, a, 0, b, 0);
    base.subtract(out, c1, a, c1, b, c1);
  }

  /** Karatsuba's method: c0 = a0 b0 - a1 b1, and c1 = (a0 + a1)(b0 + b1) - a0 b0 - a1 b1. */
  @Override
  public void multiply(long[] out, long[] a, long[] b) {
    base.sumForProduct(s, a);
    base.sumForProduct(t, b);
    fp.multiply(v, s, t);
    base.multiply(s, 0, a, 0, b, 0);
    base.multiply(t, 0, a, c1, b, c1);
    fp.subtract(v, v, s);
    base.subtract(out, 0, s, 0, t, 0);
    base.subtract(out, c1, v, 0, t, 0);
  }

  /** c0 = (a0 + a1)(a0 - a1), and c1 = 2 a0 a1. */
  @Override
  public void square(long[] out, long[] a) {
    base.sumForProduct(s, a);
    base.subtract(t, 0, a, 0, a, c1);
    base.multiply(v, 0, a, 0, a, c1);
    base.multiply(out, 0, s, 0, t, 0);
    base.add(out, c1, v, 0, v, 0);
  }

  /** Sets out to a times an element of Fp. */
  public void scale(long[] out, long[] a, long[] factor) {
    base.multiply(out, 0, a, 0, factor, 0);
    base.multiply(out, c1, a, c1, factor, 0);
  }

  /** Sets out to a u, which is -a1 + a0 u. */
  public void multiplyByU(long[] out, long[] a) {
    Arrays.fill(s, 0);
    base.subtract(s, 0, s, 0, a, c1);
    System.arraycopy(a, 0, out, c1, c1);
    copy(out, s);
  }

  /** The conjugate, divided by the norm a0^2 + a1^2. */
  @Override
  public void invert(long[] out, long[] a) {
    base.multiply(s, 0, a, 0, a, 0);
    base.multiply(t, 0, a, c1, a, c1);
    fp.add(v, s, t);
    fp.invert(v, v);
    frobenius(out, a);
    scale(out, out, v);
  }

  @Override
  public void frobenius(long[] out, long[] a) {
    Arrays.fill(s, 0);
    copy(out, a);
    base.subtract(out, c1, s, 0, a, c1);
  }

  /** Algorithm 9 of Adj and Rodriguez-Henriquez, https://eprint.iacr.org/2012/685. */
  @Override
  long[] rootCandidate(long[] a) {
    long[] alpha = power(a, base.modulus().shiftRight(2));
    long[] root = zero();
    multiply(root, alpha, a);
    multiply(alpha, alpha, root);
    fp.add(alpha, alpha, base.one);
    if (isZero(alpha)) {
      multiplyByU(root, root);
    } else {
      multiply(root, root, power(alpha, base.modulus().shiftRight(1)));
    }
    return root;
  }
}
