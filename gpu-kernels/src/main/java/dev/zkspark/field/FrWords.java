package dev.zkspark.field;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * Arithmetic modulo r, in place, on four unsigned words of 64 bits, lowest first. It serves {@link
 * Fr}, and columns of scalars that cannot afford an object for each.
 */
public final class FrWords {
  /** The length of a scalar's array. */
  public static final int COUNT = 4;

  static final BigInteger MODULUS =
      new BigInteger("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 16);
  private static final long[] R = of(MODULUS);
  private static final long[] HALF = of(MODULUS.shiftRight(1));
  private static final long[] TWO_TO_512 = of(BigInteger.ONE.shiftLeft(512).mod(MODULUS));

  /** -1/r modulo 2^64. */
  private static final long NEGATED_INVERSE =
      MODULUS.negate().modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();

  private FrWords() {}

  /** Whether any 256-bit number is below r. */
  public static boolean isReduced(long[] a) {
    return isBelow(a, R);
  }

  /** Reduces any 256-bit number, which takes two subtractions at most. */
  public static void reduce(long[] a) {
    while (!isReduced(a)) {
      subtractWords(a, a, R);
    }
  }

  /** Whether a exceeds (r - 1) / 2. */
  public static boolean isLarger(long[] a) {
    return isBelow(HALF, a);
  }

  /** Sets a to -a. */
  public static void negate(long[] a) {
    subtractWords(a, R, a);
    reduce(a);
  }

  /** Divides a by 2^256. */
  public static void fromMontgomery(long[] a) {
    for (int i = 0; i < COUNT; i++) {
      divideByWord(a, 0);
    }
  }

  /** Returns a 2^256. */
  static long[] toMontgomery(long[] a) {
    return montgomeryProduct(a, TWO_TO_512);
  }

  /** Adds b to a. */
  public static void add(long[] a, long[] b) {
    addMultiple(a, b, 1);
    reduce(a);
  }

  /** Subtracts b from a. */
  public static void subtract(long[] a, long[] b) {
    addMultiple(a, R, subtractWords(a, a, b));
  }

  /**
   * Sets out, which is neither operand, to a b / 2^256. So a factor in Montgomery form leaves the
   * other in the form that it had.
   */
  public static void multiply(long[] out, long[] a, long[] b) {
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

  static long[] product(long[] a, long[] b) {
    return toMontgomery(montgomeryProduct(a, b));
  }

  private static long[] montgomeryProduct(long[] a, long[] b) {
    long[] result = new long[COUNT];
    multiply(result, a, b);
    return result;
  }

  /** One step of Montgomery's reduction of a, which has {@code top} as a fifth word. */
  private static void divideByWord(long[] a, long top) {
    long carry = addMultiple(a, R, a[0] * NEGATED_INVERSE);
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

  private static long[] of(BigInteger value) {
    long[] words = new long[COUNT];
    Arrays.setAll(words, i -> value.shiftRight(i * Long.SIZE).longValue());
    return words;
  }
}
