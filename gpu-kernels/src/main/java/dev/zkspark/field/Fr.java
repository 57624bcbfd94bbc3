package dev.zkspark.field;

import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A scalar: an immutable integer modulo the group order r. It may be a secret, so {@link #toString}
 * does not show it.
 */
public final class Fr implements Serializable {
  public static final Fr ZERO = of(0);
  public static final Fr ONE = of(1);

  /** The size of an encoded scalar. */
  public static final int BYTES = FrWords.COUNT * Long.BYTES;

  /** The largest k for which 2^k divides r - 1, so that there are roots of unity of that order. */
  public static final int MAX_LOG_SIZE = 32;

  private static final long serialVersionUID = 1L;

  /** The plain number, below r. */
  private final long[] words;

  private Fr(long[] words) {
    this.words = words;
  }

  /** A signed number, modulo r. */
  public static Fr of(long value) {
    // Read as unsigned, the negation is right for Long.MIN_VALUE too.
    long[] words = {value < 0 ? -value : value, 0, 0, 0};
    if (value < 0) {
      FrWords.negate(words);
    }
    return new Fr(words);
  }

  /** Any unsigned number of 32 bytes, modulo r. */
  public static Fr fromBigEndianReduced(byte[] bytes) {
    if (bytes.length != BYTES) {
      throw new IllegalArgumentException("a scalar has " + BYTES + " bytes, not " + bytes.length);
    }
    ByteBuffer source = ByteBuffer.wrap(bytes);
    long[] words = new long[FrWords.COUNT];
    for (int i = FrWords.COUNT - 1; i >= 0; i--) {
      words[i] = source.getLong();
    }
    FrWords.reduce(words);
    return new Fr(words);
  }

  /** Any number in the form of {@link FrWords}, modulo r. */
  public static Fr fromWords(long[] words) {
    long[] reduced = words.clone();
    FrWords.reduce(reduced);
    return new Fr(reduced);
  }

  /** base^((r - 1) / 2^logSize), whose order is 2^logSize if the base is no square, as 5 and 7. */
  public static Fr rootOfUnity(int base, int logSize) {
    if (logSize < 0 || logSize > MAX_LOG_SIZE) {
      throw new IllegalArgumentException("there is no root of unity of order 2^" + logSize);
    }
    return of(base).pow(FrWords.MODULUS.subtract(BigInteger.ONE).shiftRight(logSize));
  }

  /** This plus other. */
  public Fr add(Fr other) {
    long[] sum = words.clone();
    FrWords.add(sum, other.words);
    return new Fr(sum);
  }

  /** This minus other. */
  public Fr subtract(Fr other) {
    return add(other.negate());
  }

  /** Minus this. */
  public Fr negate() {
    long[] negation = words.clone();
    FrWords.negate(negation);
    return new Fr(negation);
  }

  /** This times other. */
  public Fr multiply(Fr other) {
    return new Fr(FrWords.product(words, other.words));
  }

  /** This to a power that is not negative. Zero to the power of zero is one. */
  public Fr pow(long exponent) {
    if (exponent < 0) {
      throw new IllegalArgumentException("the exponent is negative");
    }
    return pow(BigInteger.valueOf(exponent));
  }

  private Fr pow(BigInteger exponent) {
    Fr power = ONE;
    for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
      power = power.multiply(power);
      if (exponent.testBit(bit)) {
        power = power.multiply(this);
      }
    }
    return power;
  }

  /** One over this, by Fermat's little theorem. */
  public Fr inverse() {
    if (equals(ZERO)) {
      throw new ArithmeticException("zero has no inverse");
    }
    return pow(FrWords.MODULUS.subtract(BigInteger.TWO));
  }

  /** This times 2^256 modulo r, in 32 little-endian bytes. */
  public byte[] toMontgomery() {
    ByteBuffer out = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    out.asLongBuffer().put(toMontgomeryWords());
    return out.array();
  }

  /** This times 2^256 modulo r, as a factor for {@link FrWords#multiply}. */
  public long[] toMontgomeryWords() {
    return FrWords.toMontgomery(words);
  }

  /** The number below r, in 32 bytes. */
  public byte[] toBigEndian() {
    ByteBuffer out = ByteBuffer.allocate(BYTES);
    for (int i = FrWords.COUNT - 1; i >= 0; i--) {
      out.putLong(words[i]);
    }
    return out.array();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Fr that && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }

  @Override
  public String toString() {
    return "Fr[hidden]";
  }
}
