package dev.zkspark.field;

import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;

/** The integers modulo a curve's group order r, which has 254 or 255 bits. It makes {@link Fr}s. */
public final class ScalarField implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final SecureRandom RANDOM = new SecureRandom();

  private final BigInteger modulus;
  private final FrWords words;

  /** The field of a prime. */
  public ScalarField(BigInteger modulus) {
    this.modulus = modulus;
    words = new FrWords(modulus);
  }

  /** The prime r. */
  public BigInteger modulus() {
    return modulus;
  }

  /** The arithmetic for columns of scalars, which cannot afford an object for each. */
  public FrWords words() {
    return words;
  }

  /** The largest k for which 2^k divides r - 1, so that there are roots of unity of that order. */
  public int maxLogSize() {
    return modulus.subtract(BigInteger.ONE).getLowestSetBit();
  }

  /** The scalar 0. */
  public Fr zero() {
    return of(0);
  }

  /** The scalar 1. */
  public Fr one() {
    return of(1);
  }

  /** A signed number, modulo r. */
  public Fr of(long value) {
    // Read as unsigned, the negation is right for Long.MIN_VALUE too.
    Fr magnitude = new Fr(this, new long[] {value < 0 ? -value : value, 0, 0, 0});
    return value < 0 ? magnitude.negate() : magnitude;
  }

  /** Any integer, modulo r. */
  public Fr of(BigInteger value) {
    return new Fr(this, FrWords.of(value.mod(modulus)));
  }

  /** Any unsigned number of 32 bytes, modulo r. */
  public Fr fromBigEndianReduced(byte[] bytes) {
    if (bytes.length != Fr.BYTES) {
      throw new IllegalArgumentException(
          "a scalar has " + Fr.BYTES + " bytes, not " + bytes.length);
    }
    ByteBuffer source = ByteBuffer.wrap(bytes);
    long[] number = new long[FrWords.COUNT];
    Arrays.setAll(number, i -> source.getLong(Fr.BYTES - (i + 1) * Long.BYTES));
    return fromWords(number);
  }

  /** Any number in the form of {@link FrWords}, modulo r. */
  public Fr fromWords(long[] number) {
    long[] reduced = number.clone();
    words.reduce(reduced);
    return new Fr(this, reduced);
  }

  /** A scalar that nobody can predict. It is drawn twice as wide as r, so it has no bias. */
  public Fr random() {
    return of(new BigInteger(2 * Fr.BYTES * Byte.SIZE, RANDOM));
  }

  /** base^((r - 1) / 2^logSize), whose order is 2^logSize if the base is no square, as 5 and 7. */
  public Fr rootOfUnity(int base, int logSize) {
    if (logSize < 0 || logSize > maxLogSize()) {
      throw new IllegalArgumentException("there is no root of unity of order 2^" + logSize);
    }
    return of(base).pow(modulus.subtract(BigInteger.ONE).shiftRight(logSize));
  }

  /** Refuses a scalar of another curve. */
  public void require(Fr scalar) {
    if (!equals(scalar.field())) {
      throw new IllegalArgumentException("the scalar belongs to another curve");
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ScalarField that && modulus.equals(that.modulus);
  }

  @Override
  public int hashCode() {
    return modulus.hashCode();
  }
}
