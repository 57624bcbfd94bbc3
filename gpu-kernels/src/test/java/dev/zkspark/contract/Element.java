package dev.zkspark.contract;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;

/**
 * The reference's field element c0 + c1 u, where u^2 = -1 and c1 is zero in a prime field. It
 * shares nothing with the product.
 */
record Element(FieldKind kind, BigInteger c0, BigInteger c1) {
  Element {
    c0 = c0.mod(kind.modulus());
    c1 = c1.mod(kind.modulus());
  }

  static Element of(FieldKind kind, long value) {
    return of(kind, BigInteger.valueOf(value));
  }

  static Element of(FieldKind kind, BigInteger value) {
    return new Element(kind, value, ZERO);
  }

  static Element random(FieldKind kind, Random random) {
    BigInteger c1 = kind.degree() == 2 ? new BigInteger(512, random) : ZERO;
    return new Element(kind, new BigInteger(512, random), c1);
  }

  /** Reads Montgomery limbs, which must be fully reduced. */
  static Element fromLimbs(FieldKind kind, byte[] bytes, int offset) {
    int size = kind.partBytes();
    BigInteger c0 = Bytes.readLittleEndian(bytes, offset, size);
    BigInteger c1 = kind.degree() == 2 ? Bytes.readLittleEndian(bytes, offset + size, size) : ZERO;
    assertTrue(c0.max(c1).compareTo(kind.modulus()) < 0, "limbs are not fully reduced");
    return new Element(kind, c0, c1).overRadix();
  }

  byte[] toLimbs() {
    return Bytes.join(
        timesRadix().parts().stream()
            .map(part -> Bytes.littleEndian(part, kind.partBytes()))
            .toList());
  }

  /** The components that this field has, c0 first. */
  List<BigInteger> parts() {
    return kind.degree() == 2 ? List.of(c0, c1) : List.of(c0);
  }

  Element timesRadix() {
    int bits = Byte.SIZE * kind.partBytes();
    return new Element(kind, c0.shiftLeft(bits), c1.shiftLeft(bits));
  }

  Element overRadix() {
    return times(of(kind, kind.radixInverse()));
  }

  boolean isZero() {
    return c0.signum() == 0 && c1.signum() == 0;
  }

  boolean isLargerHalf() {
    return (c1.signum() == 0 ? c0 : c1).compareTo(kind.modulus().shiftRight(1)) > 0;
  }

  Element plus(Element other) {
    return new Element(kind, c0.add(other.c0), c1.add(other.c1));
  }

  Element minus(Element other) {
    return new Element(kind, c0.subtract(other.c0), c1.subtract(other.c1));
  }

  Element negate() {
    return new Element(kind, c0.negate(), c1.negate());
  }

  Element times(long factor) {
    return times(of(kind, factor));
  }

  Element times(Element other) {
    return new Element(
        kind,
        c0.multiply(other.c0).subtract(c1.multiply(other.c1)),
        c0.multiply(other.c1).add(c1.multiply(other.c0)));
  }

  Element square() {
    return times(this);
  }

  Element power(BigInteger exponent) {
    if (c1.signum() == 0) {
      return of(kind, c0.modPow(exponent, kind.modulus()));
    }
    Element result = of(kind, 1);
    for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
      result = exponent.testBit(bit) ? result.square().times(this) : result.square();
    }
    return result;
  }

  /** Zero gives zero. */
  Element inverse() {
    if (isZero()) {
      return this;
    }
    return new Element(kind, c0, c1.negate()).times(of(kind, norm().modInverse(kind.modulus())));
  }

  /** Euler's criterion. An element of Fp2 is a square when its norm is one in Fp. */
  boolean isSquare() {
    BigInteger modulus = kind.modulus();
    BigInteger value = kind.degree() == 2 ? norm() : c0;
    return isZero() || value.modPow(modulus.shiftRight(1), modulus).equals(ONE);
  }

  /** A root of a square in Fp, or of one in Fp2 whose c1 is not zero (the "complex method"). */
  Element squareRoot() {
    if (kind.degree() == 1) {
      return of(kind, rootInFp(c0));
    }
    BigInteger p = kind.modulus();
    BigInteger half = c0.add(rootInFp(norm())).multiply(TWO.modInverse(p));
    BigInteger x0 =
        rootInFp(
            of(FieldKind.ofCoordinates(kind.curve().g1()), half).isSquare()
                ? half
                : c0.subtract(half));
    return new Element(kind, x0, c1.multiply(x0.shiftLeft(1).modInverse(p)));
  }

  /** Both curves have a p of 3 modulo 4. */
  private BigInteger rootInFp(BigInteger square) {
    return square.modPow(kind.modulus().add(ONE).shiftRight(2), kind.modulus());
  }

  private BigInteger norm() {
    return c0.pow(2).add(c1.pow(2));
  }

  @Override
  public String toString() {
    return parts().stream().map(part -> "0x" + part.toString(16)).toList().toString();
  }
}
