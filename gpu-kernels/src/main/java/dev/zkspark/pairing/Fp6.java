package dev.zkspark.pairing;

/**
 * The element c0 + c1 v + c2 v^2 over Fp2, where v^3 = xi + u. The formulas are those of Devegili,
 * O hEigeartaigh, Scott and Dahab, https://eprint.iacr.org/2006/471, section 4.
 */
record Fp6(int xi, Quadratic c0, Quadratic c1, Quadratic c2) {
  Fp6 plus(Fp6 other) {
    return new Fp6(xi, c0.plus(other.c0), c1.plus(other.c1), c2.plus(other.c2));
  }

  Fp6 minus(Fp6 other) {
    return new Fp6(xi, c0.minus(other.c0), c1.minus(other.c1), c2.minus(other.c2));
  }

  Fp6 negated() {
    return new Fp6(xi, c0.negated(), c1.negated(), c2.negated());
  }

  Fp6 timesV() {
    return new Fp6(xi, c2.timesPlusU(xi), c0, c1);
  }

  /** Karatsuba's method, in six products. */
  Fp6 times(Fp6 other) {
    Quadratic v0 = c0.times(other.c0);
    Quadratic v1 = c1.times(other.c1);
    Quadratic v2 = c2.times(other.c2);
    Quadratic cross12 = c1.plus(c2).times(other.c1.plus(other.c2)).minus(v1).minus(v2);
    Quadratic cross01 = c0.plus(c1).times(other.c0.plus(other.c1)).minus(v0).minus(v1);
    Quadratic cross02 = c0.plus(c2).times(other.c0.plus(other.c2)).minus(v0).minus(v2);
    return new Fp6(
        xi, v0.plus(cross12.timesPlusU(xi)), cross01.plus(v2.timesPlusU(xi)), cross02.plus(v1));
  }

  Fp6 times(Quadratic factor) {
    return new Fp6(xi, c0.times(factor), c1.times(factor), c2.times(factor));
  }

  /** This times b0 + b1 v, in five products. */
  Fp6 times(Quadratic b0, Quadratic b1) {
    Quadratic v0 = c0.times(b0);
    Quadratic v1 = c1.times(b1);
    return new Fp6(
        xi,
        v0.plus(c2.times(b1).timesPlusU(xi)),
        c0.plus(c1).times(b0.plus(b1)).minus(v0).minus(v1),
        c2.times(b0).plus(v1));
  }

  /** The adjugate over the norm: Beuchat et al., https://eprint.iacr.org/2010/354, algorithm 17. */
  Fp6 inverse() {
    Quadratic a0 = c0.squared().minus(c1.times(c2).timesPlusU(xi));
    Quadratic a1 = c2.squared().timesPlusU(xi).minus(c0.times(c1));
    Quadratic a2 = c1.squared().minus(c0.times(c2));
    Quadratic norm = c0.times(a0).plus(c2.times(a1).plus(c1.times(a2)).timesPlusU(xi));
    return new Fp6(xi, a0, a1, a2).times(norm.inverse());
  }

  boolean isZero() {
    return c0.isZero() && c1.isZero() && c2.isZero();
  }
}
