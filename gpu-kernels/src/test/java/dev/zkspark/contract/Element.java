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
 * shares nothing with the product: even the moduli are derived from the curve's parameter.
 */
record Element(FieldKind kind, BigInteger c0, BigInteger c1) {
  static final BigInteger Z = new BigInteger("-d201000000010000", 16);
  static final BigInteger R = Z.pow(4).subtract(Z.pow(2)).add(ONE);
  static final BigInteger P =
      Z.subtract(ONE).pow(2).multiply(R).divide(BigInteger.valueOf(3)).add(Z);

  private static final BigInteger FP_RADIX_INVERSE = ONE.shiftLeft(384).modInverse(P);
  private static final BigInteger FR_RADIX_INVERSE = ONE.shiftLeft(256).modInverse(R);

  Element {
    c0 = c0.mod(modulus(kind));
    c1 = c1.mod(modulus(kind));
  }

  static BigInteger modulus(FieldKind kind) {
    return kind == FieldKind.FR ? R : P;
  }

  /** The size of c0. */
  static int partBytes(FieldKind kind) {
    return kind == FieldKind.FP2 ? kind.bytes() / 2 : kind.bytes();
  }

  static Element of(FieldKind kind, long value) {
    return of(kind, BigInteger.valueOf(value));
  }

  static Element of(FieldKind kind, BigInteger value) {
    return new Element(kind, value, ZERO);
  }

  static Element random(FieldKind kind, Random random) {
    BigInteger c1 = kind == FieldKind.FP2 ? new BigInteger(512, random) : ZERO;
    return new Element(kind, new BigInteger(512, random), c1);
  }

  /** Reads Montgomery limbs, which must be fully reduced. */
  static Element fromLimbs(FieldKind kind, byte[] bytes, int offset) {
    int size = partBytes(kind);
    BigInteger c0 = Bytes.readLittleEndian(bytes, offset, size);
    BigInteger c1 =
        kind == FieldKind.FP2 ? Bytes.readLittleEndian(bytes, offset + size, size) : ZERO;
    assertTrue(c0.max(c1).compareTo(modulus(kind)) < 0, "limbs are not fully reduced");
    return new Element(kind, c0, c1).overRadix();
  }

  byte[] toLimbs() {
    return Bytes.join(
        timesRadix().parts().stream()
            .map(part -> Bytes.littleEndian(part, partBytes(kind)))
            .toList());
  }

  /** The components that this field has, c0 first. */
  List<BigInteger> parts() {
    return kind == FieldKind.FP2 ? List.of(c0, c1) : List.of(c0);
  }

  Element timesRadix() {
    int bits = Byte.SIZE * partBytes(kind);
    return new Element(kind, c0.shiftLeft(bits), c1.shiftLeft(bits));
  }

  Element overRadix() {
    return times(of(kind, kind == FieldKind.FR ? FR_RADIX_INVERSE : FP_RADIX_INVERSE));
  }

  boolean isZero() {
    return c0.signum() == 0 && c1.signum() == 0;
  }

  boolean isLargerHalf() {
    return (c1.signum() == 0 ? c0 : c1).compareTo(modulus(kind).shiftRight(1)) > 0;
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
      return of(kind, c0.modPow(exponent, modulus(kind)));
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
    return new Element(kind, c0, c1.negate()).times(of(kind, norm().modInverse(modulus(kind))));
  }

  /** Euler's criterion. An element of Fp2 is a square when its norm is one in Fp. */
  boolean isSquare() {
    BigInteger modulus = modulus(kind);
    BigInteger value = kind == FieldKind.FP2 ? norm() : c0;
    return isZero() || value.modPow(modulus.shiftRight(1), modulus).equals(ONE);
  }

  /** A root of a square in Fp, or of one in Fp2 whose c1 is not zero (the "complex method"). */
  Element squareRoot() {
    if (kind == FieldKind.FP) {
      return of(kind, rootInFp(c0));
    }
    BigInteger half = c0.add(rootInFp(norm())).multiply(TWO.modInverse(P));
    BigInteger x0 = rootInFp(of(FieldKind.FP, half).isSquare() ? half : c0.subtract(half));
    return new Element(kind, x0, c1.multiply(x0.shiftLeft(1).modInverse(P)));
  }

  private static BigInteger rootInFp(BigInteger square) {
    return square.modPow(P.add(ONE).shiftRight(2), P);
  }

  private BigInteger norm() {
    return c0.pow(2).add(c1.pow(2));
  }

  @Override
  public String toString() {
    return parts().stream().map(part -> "0x" + part.toString(16)).toList().toString();
  }
}
