package dev.zkspark.field;

import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * A scalar: an immutable element of a {@link ScalarField}. Scalars of different curves do not mix.
 * A scalar may be a secret, so {@link #toString} does not show it.
 */
public final class Fr implements Serializable {
  /** The size of an encoded scalar, on either curve. */
  public static final int BYTES = FrWords.COUNT * Long.BYTES;

  private static final long serialVersionUID = 2L;

  private final ScalarField field;

  /** The plain number, below r. */
  private final long[] words;

  Fr(ScalarField field, long[] words) {
    this.field = field;
    this.words = words;
  }

  /** The field that it belongs to. */
  public ScalarField field() {
    return field;
  }

  /** Whether it is 0. */
  public boolean isZero() {
    return equals(field.zero());
  }

  /** Whether it is 1. */
  public boolean isOne() {
    return equals(field.one());
  }

  /** This plus other. */
  public Fr add(Fr other) {
    field.require(other);
    long[] sum = words.clone();
    field.words().add(sum, other.words);
    return new Fr(field, sum);
  }

  /** This minus other. */
  public Fr subtract(Fr other) {
    return add(other.negate());
  }

  /** Minus this. */
  public Fr negate() {
    long[] negation = words.clone();
    field.words().negate(negation);
    return new Fr(field, negation);
  }

  /** This times other. */
  public Fr multiply(Fr other) {
    field.require(other);
    return new Fr(field, field.words().product(words, other.words));
  }

  /** Multiplies many scalars by this one, each in half the time of {@link #multiply}. */
  public UnaryOperator<Fr> multiplier() {
    long[] factor = toMontgomeryWords();
    return other -> {
      field.require(other);
      long[] product = new long[FrWords.COUNT];
      field.words().multiply(product, other.words, factor);
      return new Fr(field, product);
    };
  }

  /** This to a power that is not negative. Zero to the power of zero is one. */
  public Fr pow(long exponent) {
    if (exponent < 0) {
      throw new IllegalArgumentException("the exponent is negative");
    }
    return pow(BigInteger.valueOf(exponent));
  }

  Fr pow(BigInteger exponent) {
    Fr power = field.one();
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
    if (isZero()) {
      throw new ArithmeticException("zero has no inverse");
    }
    return pow(field.modulus().subtract(BigInteger.TWO));
  }

  /** This times 2^256 modulo r, in 32 little-endian bytes. */
  public byte[] toMontgomery() {
    ByteBuffer out = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    out.asLongBuffer().put(toMontgomeryWords());
    return out.array();
  }

  /** This times 2^256 modulo r, as a factor for {@link FrWords#multiply}. */
  public long[] toMontgomeryWords() {
    return field.words().toMontgomery(words);
  }

  /** The number below r, in 32 bytes. */
  public byte[] toBigEndian() {
    ByteBuffer out = ByteBuffer.allocate(BYTES);
    putBigEndian(out, 0);
    return out.array();
  }

  /** Writes {@link #toBigEndian} at a place in a buffer of either byte order. */
  public void putBigEndian(ByteBuffer target, int at) {
    boolean swap = target.order() != ByteOrder.BIG_ENDIAN;
    for (int i = 0; i < FrWords.COUNT; i++) {
      long word = words[FrWords.COUNT - 1 - i];
      target.putLong(at + i * Long.BYTES, swap ? Long.reverseBytes(word) : word);
    }
  }

  /** The number below r. */
  public BigInteger toBigInteger() {
    return new BigInteger(1, toBigEndian());
  }

  /** Overwrites a secret with zero after its last use. Nothing else ever changes a scalar. */
  public void wipe() {
    Arrays.fill(words, 0);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Fr that && field.equals(that.field) && Arrays.equals(words, that.words);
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
