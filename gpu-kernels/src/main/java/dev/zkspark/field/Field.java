package dev.zkspark.field;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * A field of coordinates, whose operations write into arrays that the caller owns.
 *
 * <p>An element is a {@code long[]} from {@link #zero}: its coefficients in Fp, lowest first, each
 * in Montgomery form and fully reduced, so that equal elements are equal arrays. The result comes
 * first in every operation, and may be an operand too. An instance has scratch space, so it belongs
 * to one thread.
 */
public abstract sealed class Field permits Fp, Fp2 {
  private static final int POWER_WINDOW_BITS = 4;

  final BaseField base;
  private final int degree;
  private final long[] zero;

  Field(BaseField base, int degree) {
    this.base = base;
    this.degree = degree;
    zero = zero();
  }

  /** A new element with these coefficients, lowest first, and zero for the rest. It is slow. */
  public final long[] constant(BigInteger... coefficients) {
    long[] element = zero();
    for (int i = 0; i < coefficients.length; i++) {
      System.arraycopy(base.element(coefficients[i]), 0, element, i * base.limbs(), base.limbs());
    }
    return element;
  }

  /** The length of an element's array. */
  public final int limbs() {
    return degree * base.limbs();
  }

  /** A new element. */
  public final long[] zero() {
    return new long[limbs()];
  }

  /** Sets out to 1. */
  public final void setOne(long[] out) {
    Arrays.fill(out, 0);
    copy(out, base.one);
  }

  /** Sets out to a. */
  public static void copy(long[] out, long[] a) {
    System.arraycopy(a, 0, out, 0, a.length);
  }

  /** Whether a is 0. */
  public static boolean isZero(long[] a) {
    for (long limb : a) {
      if (limb != 0) {
        return false;
      }
    }
    return true;
  }

  /** Sets out to a + b. */
  public abstract void add(long[] out, long[] a, long[] b);

  /** Sets out to a - b. */
  public abstract void subtract(long[] out, long[] a, long[] b);

  /** Sets out to a b. */
  public abstract void multiply(long[] out, long[] a, long[] b);

  /** Sets out to a^2. */
  public abstract void square(long[] out, long[] a);

  /** Sets out to 1 / a, or to 0 if a is 0. It costs hundreds of multiplications. */
  public abstract void invert(long[] out, long[] a);

  /** Sets out to a^p: the conjugate in Fp2, and a itself in Fp. */
  public abstract void frobenius(long[] out, long[] a);

  /** A new element that is a square root of a, if a has any. */
  abstract long[] rootCandidate(long[] a);

  /** Sets out to -a. */
  public final void negate(long[] out, long[] a) {
    subtract(out, zero, a);
  }

  /** Sets out to either square root of a, or returns false if there is none. */
  public final boolean squareRoot(long[] out, long[] a) {
    long[] root = rootCandidate(a);
    long[] square = zero();
    square(square, root);
    boolean exists = Arrays.equals(square, a);
    copy(out, root);
    return exists;
  }

  /** Whether a is the larger of a and -a, judged by its highest coefficient that is not zero. */
  public final boolean isLarger(long[] a) {
    long[] plain = new long[base.limbs()];
    for (int i = degree - 1; i >= 0 && isZero(plain); i--) {
      base.multiply(plain, 0, a, i * base.limbs(), base.plainOne, 0);
    }
    return !base.isBelow(plain, 0, base.firstLarger);
  }

  /** A new element, a^exponent, by fixed windows. */
  public final long[] power(long[] a, BigInteger exponent) {
    long[][] powers = new long[1 << POWER_WINDOW_BITS][limbs()];
    setOne(powers[0]);
    for (int i = 1; i < powers.length; i++) {
      multiply(powers[i], powers[i - 1], a);
    }
    long[] result = powers[0].clone();
    int digit = 0;
    for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
      square(result, result);
      digit = 2 * digit + (exponent.testBit(bit) ? 1 : 0);
      if (bit % POWER_WINDOW_BITS == 0) {
        multiply(result, result, powers[digit]);
        digit = 0;
      }
    }
    return result;
  }
}
