package dev.zkspark.field;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * The prime field of a curve's coordinates, as arithmetic on limbs of 56 bits, lowest first, at an
 * offset in an array. {@link Fp} and {@link Fp2} are built on it. It never changes, so threads
 * share it.
 *
 * <p>Java has no carry flag, so the eight spare bits of each limb collect carries until the end of
 * an operation. Operands and results are below p, and a result may overwrite an operand.
 *
 * <p>There are two subclasses, and should be no more: the JIT compiler inlines a call that has two
 * possible receivers, but not one that has three.
 */
public abstract sealed class BaseField permits FiveLimbs, SevenLimbs {
  static final int BITS = 56;
  static final long MASK = (1L << BITS) - 1;

  /** With both factors shifted this far, their product's high word starts at the next limb. */
  static final int ALIGN = (Long.SIZE - BITS) / 2;

  /** The limbs of the modulus. */
  final long[] p;

  /** -1/p modulo 2^56. */
  final long negatedInverse;

  /** The element 1. */
  final long[] one;

  /** Multiplying by the number 1 takes an element out of Montgomery form. */
  final long[] plainOne;

  /** (p + 1) / 2, the least number that exceeds its own negative. */
  final long[] firstLarger;

  private final BigInteger modulus;
  private final int limbs;
  private final long[][] readFactors;
  private final long[][] writeFactors;

  BaseField(BigInteger modulus, int limbs) {
    this.modulus = modulus;
    this.limbs = limbs;
    p = limbsOf(modulus);
    negatedInverse = modulus.negate().modInverse(BigInteger.ONE.shiftLeft(BITS)).longValue();
    one = element(BigInteger.ONE);
    plainOne = limbsOf(BigInteger.ONE);
    firstLarger = limbsOf(modulus.add(BigInteger.ONE).shiftRight(1));
    FpEncoding[] encodings = FpEncoding.values();
    readFactors = new long[encodings.length][];
    writeFactors = new long[encodings.length][];
    for (FpEncoding encoding : encodings) {
      int scaleBits = encoding == FpEncoding.MONTGOMERY ? bytes() * Byte.SIZE : 0;
      readFactors[encoding.ordinal()] = element(BigInteger.ONE.shiftLeft(limbs * BITS - scaleBits));
      writeFactors[encoding.ordinal()] = limbsOf(BigInteger.ONE.shiftLeft(scaleBits).mod(modulus));
    }
  }

  /** The field of a prime that is 3 modulo 4, and has 254 or 381 bits. */
  public static BaseField of(BigInteger modulus) {
    return modulus.bitLength() < FiveLimbs.COUNT * BITS
        ? new FiveLimbs(modulus)
        : new SevenLimbs(modulus);
  }

  /** The prime p. */
  public final BigInteger modulus() {
    return modulus;
  }

  /** The size of an encoded element. */
  public final int bytes() {
    return (modulus.bitLength() + Byte.SIZE - 1) / Byte.SIZE;
  }

  final int limbs() {
    return limbs;
  }

  /** The Montgomery form of any integer. It is slow. */
  final long[] element(BigInteger value) {
    return limbsOf(value.shiftLeft(limbs * BITS).mod(modulus));
  }

  /** What turns a number read in this encoding into an element. */
  final long[] readFactor(FpEncoding encoding) {
    return readFactors[encoding.ordinal()];
  }

  /** What turns an element into the number to write in this encoding. */
  final long[] writeFactor(FpEncoding encoding) {
    return writeFactors[encoding.ordinal()];
  }

  final boolean isBelow(long[] a, int at, long[] bound) {
    int i = limbs - 1;
    while (i > 0 && a[at + i] == bound[i]) {
      i--;
    }
    return a[at + i] < bound[i];
  }

  abstract void add(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt);

  abstract void subtract(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt);

  /**
   * Montgomery's product a b / 2^(56 limbs), by operand scanning (Koc, Acar and Kaliski, "Analyzing
   * and comparing Montgomery multiplication algorithms", 1996). Each round adds one limb of a times
   * b, and the multiple of p that lets the lowest limb be dropped.
   */
  abstract void multiply(long[] out, int outAt, long[] a, int aAt, long[] b, int bAt);

  /**
   * Sets out to the sum of the two coefficients of a, with no carry and no reduction. The spare
   * bits let {@link #multiply} take such a sum, and nothing else may.
   */
  final void sumForProduct(long[] out, long[] a) {
    for (int i = 0; i < limbs; i++) {
      out[i] = a[i] + a[limbs + i];
    }
  }

  /** A subclass passes its number of limbs as a constant, so that the loops are unrolled. */
  final void addLimbs(int count, long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    long carry = 0;
    for (int i = 0; i < count; i++) {
      carry += a[aAt + i] + b[bAt + i] - p[i];
      out[outAt + i] = carry & MASK;
      carry >>= BITS;
    }
    addModulusIf(carry, count, out, outAt);
  }

  final void subtractLimbs(int count, long[] out, int outAt, long[] a, int aAt, long[] b, int bAt) {
    long carry = 0;
    for (int i = 0; i < count; i++) {
      carry += a[aAt + i] - b[bAt + i];
      out[outAt + i] = carry & MASK;
      carry >>= BITS;
    }
    addModulusIf(carry, count, out, outAt);
  }

  /** The low limb of a product of two limbs, which are both shifted by {@link #ALIGN}. */
  static long low(long a, long b) {
    return (a * b) >>> (2 * ALIGN);
  }

  /** The high limb of the same product. */
  static long high(long a, long b) {
    return Math.multiplyHigh(a, b);
  }

  /** The condition is all ones or zero: a branch on it would be mispredicted half the time. */
  private void addModulusIf(long condition, int count, long[] out, int at) {
    long carry = 0;
    for (int i = 0; i < count; i++) {
      carry += out[at + i] + (p[i] & condition);
      out[at + i] = carry & MASK;
      carry >>= BITS;
    }
  }

  private long[] limbsOf(BigInteger value) {
    long[] result = new long[limbs];
    Arrays.setAll(result, i -> value.shiftRight(i * BITS).longValue() & MASK);
    return result;
  }
}
