package dev.zkspark.field;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * Arithmetic modulo r, in place, on four unsigned words of 64 bits, lowest first. It serves {@link
 * Fr}, and columns of scalars that cannot afford an object for each.
 */
public final class FrWords implements Serializable {
  /** The length of a scalar's array. */
  public static final int COUNT = 4;

  private static final long serialVersionUID = 1L;

  private final long[] r;
  private final long[] half;
  private final long[] twoTo512;

  /** -1/r modulo 2^64. */
  private final long negatedInverse;

  FrWords(BigInteger modulus) {
    r = of(modulus);
    half = of(modulus.shiftRight(1));
    twoTo512 = of(BigInteger.ONE.shiftLeft(512).mod(modulus));
    negatedInverse = modulus.negate().modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();
  }

  /** Whether any 256-bit number is below r. */
  public boolean isReduced(long[] a) {
    return isBelow(a, r);
  }

  /** Reduces any 256-bit number, which takes five subtractions at most. */
  public void reduce(long[] a) {
    while (!isReduced(a)) {
      subtractWords(a, a, r);
    }
  }

  /** Whether a exceeds (r - 1) / 2. */
  public boolean isLarger(long[] a) {
    return isBelow(half, a);
  }

  /** Sets a to -a. */
  public void negate(long[] a) {
    subtractWords(a, r, a);
    reduce(a);
  }

  /** Divides a by 2^256. */
  public void fromMontgomery(long[] a) {
    for (int i = 0; i < COUNT; i++) {
      divideByWord(a, 0);
    }
  }

  /** Returns a 2^256. */
  public long[] toMontgomery(long[] a) {
    return montgomeryProduct(a, twoTo512);
  }

  /** Adds b to a. */
  public void add(long[] a, long[] b) {
    addMultiple(a, b, 1);
    reduce(a);
  }

  /** Subtracts b from a. */
  public void subtract(long[] a, long[] b) {
    addMultiple(a, r, subtractWords(a, a, b));
  }

  /**
   * Sets out, which is neither operand, to a b / 2^256. So a factor in Montgomery form leaves the
   * other in the form that it had.
   */
  public void multiply(long[] out, long[] a, long[] b) {
    Arrays.fill(out, 0);
    // The running value stays below 2 r, which fits four words.
    for (long word : b) {
      divideByWord(out, addMultiple(out, a, word));
    }
    reduce(out);
  }

  /** Sets out to a. */
  public static void copy(long[] out, long[] a) {
    System.arraycopy(a, 0, out, 0, COUNT);
  }

  long[] product(long[] a, long[] b) {
    return toMontgomery(montgomeryProduct(a, b));
  }

  private long[] montgomeryProduct(long[] a, long[] b) {
    long[] result = new long[COUNT];
    multiply(result, a, b);
    return result;
  }

  /** One step of Montgomery's reduction of a, which has {@code top} as a fifth word. */
  private void divideByWord(long[] a, long top) {
    long carry = addMultiple(a, r, a[0] * negatedInverse);
    for (int i = 1; i < COUNT; i++) {
      a[i - 1] = a[i];
    }
    a[COUNT - 1] = top + carry;
  }

  /** Adds factor times b to a, and returns the word that overflows. */
  private static long addMultiple(long[] a, long[] b, long factor) {
    long carry = 0;
    for (int i = 0; i < COUNT; i++) {
      long low = b[i] * factor + carry;
      carry = unsignedMultiplyHigh(b[i], factor) + borrow(low, carry);
      a[i] += low;
      carry += borrow(a[i], low);
    }
    return carry;
  }

  /** Sets out to a - b modulo 2^256, and returns the borrow. */
  private static long subtractWords(long[] out, long[] a, long[] b) {
    long borrow = 0;
    for (int i = 0; i < COUNT; i++) {
      long difference = a[i] - b[i];
      long next = borrow(a[i], b[i]) | borrow(difference, borrow);
      out[i] = difference - borrow;
      borrow = next;
    }
    return borrow;
  }

  private static boolean isBelow(long[] a, long[] b) {
    int i = COUNT - 1;
    while (i > 0 && a[i] == b[i]) {
      i--;
    }
    return borrow(a[i], b[i]) == 1;
  }

  /**
   * 1 if a is below b as unsigned numbers, and else 0. A comparison would compile to a branch that
   * no processor can predict (Warren, Hacker's Delight, section 2-12).
   */
  private static long borrow(long a, long b) {
    return ((~a & b) | ((~a | b) & (a - b))) >>> (Long.SIZE - 1);
  }

  /** Warren, Hacker's Delight, section 8-3. Java has it from version 18. */
  private static long unsignedMultiplyHigh(long a, long b) {
    return Math.multiplyHigh(a, b) + ((a >> 63) & b) + ((b >> 63) & a);
  }

  static long[] of(BigInteger value) {
    long[] words = new long[COUNT];
    Arrays.setAll(words, i -> value.shiftRight(i * Long.SIZE).longValue());
    return words;
  }
}
