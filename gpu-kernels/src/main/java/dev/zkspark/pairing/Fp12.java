package dev.zkspark.pairing;

import java.math.BigInteger;

/** The element even + odd w over Fp6, where w^2 = v. So w^6 = xi + u. */
record Fp12(Fp6 even, Fp6 odd) {
  /** Karatsuba's method. */
  Fp12 times(Fp12 other) {
    return ofProducts(
        even.times(other.even),
        odd.times(other.odd),
        even.plus(odd).times(other.even.plus(other.odd)));
  }

  /** This times a0 + a1 w + a3 w^3. */
  Fp12 times013(Quadratic a0, Quadratic a1, Quadratic a3) {
    return ofProducts(even.times(a0), odd.times(a1, a3), even.plus(odd).times(a0.plus(a1), a3));
  }

  /** This times a0 + a2 w^2 + a3 w^3. */
  Fp12 times023(Quadratic a0, Quadratic a2, Quadratic a3) {
    return ofProducts(
        even.times(a0, a2), odd.times(a3).timesV(), even.plus(odd).times(a0, a2.plus(a3)));
  }

  /** The complex method, in two products. */
  Fp12 squared() {
    Fp6 cross = even.times(odd);
    Fp6 mixed = even.plus(odd).times(even.plus(odd.timesV()));
    return new Fp12(mixed.minus(cross).minus(cross.timesV()), cross.plus(cross));
  }

  /** This to the power p^6. In the cyclotomic subgroup, that is the inverse. */
  Fp12 conjugate() {
    return new Fp12(even, odd.negated());
  }

  Fp12 inverse() {
    Fp6 scale = even.times(even).minus(odd.times(odd).timesV()).inverse();
    return new Fp12(even.times(scale), odd.times(scale).negated());
  }

  /** This to the power p, given that (w^i)^p is w^i times {@code factors[i]}. */
  Fp12 frobenius(long[][] factors) {
    return new Fp12(frobenius(even, factors, 0), frobenius(odd, factors, 1));
  }

  private static Fp6 frobenius(Fp6 half, long[][] factors, int first) {
    return new Fp6(
        half.xi(),
        half.c0().conjugate().timesConstant(factors[first]),
        half.c1().conjugate().timesConstant(factors[first + 2]),
        half.c2().conjugate().timesConstant(factors[first + 4]));
  }

  /** This to any power but 0, for an element of the cyclotomic subgroup, of order p^4 - p^2 + 1. */
  Fp12 cyclotomicPower(BigInteger exponent) {
    BigInteger magnitude = exponent.abs();
    Fp12 power = this;
    for (int bit = magnitude.bitLength() - 2; bit >= 0; bit--) {
      power = power.cyclotomicSquare();
      power = magnitude.testBit(bit) ? power.times(this) : power;
    }
    return exponent.signum() < 0 ? power.conjugate() : power;
  }

  /**
   * Granger and Scott, https://eprint.iacr.org/2009/565, section 3.2. Over Fp4 = Fp2(s), with s =
   * w^3, the square of a + b w + c w^2 is (3 a^2 - 2 a') + (3 s c^2 + 2 b') w + (3 b^2 - 2 c') w^2,
   * where a' is the conjugate of a.
   */
  Fp12 cyclotomicSquare() {
    int xi = even.xi();
    Quadratic[] a = fp4Square(even.c0(), odd.c1());
    Quadratic[] b = fp4Square(odd.c0(), even.c2());
    Quadratic[] c = fp4Square(even.c1(), odd.c2());
    return new Fp12(
        new Fp6(
            xi,
            thriceMinusTwice(a[0], even.c0()),
            thriceMinusTwice(b[0], even.c1()),
            thriceMinusTwice(c[0], even.c2())),
        new Fp6(
            xi,
            thricePlusTwice(c[1].timesPlusU(xi), odd.c0()),
            thricePlusTwice(a[1], odd.c1()),
            thricePlusTwice(b[1], odd.c2())));
  }

  boolean isEqualTo(Fp12 other) {
    return even.minus(other.even).isZero() && odd.minus(other.odd).isZero();
  }

  /** The two coefficients of (x + y s)^2. */
  private Quadratic[] fp4Square(Quadratic x, Quadratic y) {
    Quadratic xx = x.squared();
    Quadratic yy = y.squared();
    return new Quadratic[] {
      xx.plus(yy.timesPlusU(even.xi())), x.plus(y).squared().minus(xx).minus(yy)
    };
  }

  private static Quadratic thriceMinusTwice(Quadratic x, Quadratic y) {
    return x.minus(y).times(2).plus(x);
  }

  private static Quadratic thricePlusTwice(Quadratic x, Quadratic y) {
    return x.plus(y).times(2).plus(x);
  }

  /** A product, from those of the even halves, of the odd halves, and of their sums. */
  private static Fp12 ofProducts(Fp6 evens, Fp6 odds, Fp6 sums) {
    return new Fp12(evens.plus(odds.timesV()), sums.minus(evens).minus(odds));
  }
}
