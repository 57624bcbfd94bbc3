package dev.zkspark.contract;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.function.Function;

/** The three fields of each curve. */
public enum FieldKind {
  BLS12_381_FP(Curve.BLS12_381, 1, Published::p),
  BLS12_381_FP2(Curve.BLS12_381, 2, Published::p),
  BLS12_381_FR(Curve.BLS12_381, 1, Published::r),
  BN254_FP(Curve.BN254, 1, Published::p),
  BN254_FP2(Curve.BN254, 2, Published::p),
  BN254_FR(Curve.BN254, 1, Published::r);

  private final Curve curve;
  private final int degree;
  private final BigInteger modulus;
  private final BigInteger radixInverse;

  FieldKind(Curve curve, int degree, Function<Published, BigInteger> modulus) {
    this.curve = curve;
    this.degree = degree;
    this.modulus = modulus.apply(Published.of(curve));
    radixInverse = BigInteger.ONE.shiftLeft(Byte.SIZE * partBytes()).modInverse(this.modulus);
  }

  static FieldKind ofCoordinates(Group group) {
    return valueOf(group.curve().name() + (group.degree() == 1 ? "_FP" : "_FP2"));
  }

  static FieldKind ofScalars(Curve curve) {
    return valueOf(curve.name() + "_FR");
  }

  public Curve curve() {
    return curve;
  }

  /** FP, FP2 or FR, as in the names of the probe's kernels. */
  public String symbol() {
    return name().substring(name().lastIndexOf('_') + 1);
  }

  /** The size of one element. */
  public int bytes() {
    return degree * partBytes();
  }

  int degree() {
    return degree;
  }

  /** The group whose coordinates are in this field, which is Fp or Fp2. */
  Group group() {
    return degree == 1 ? curve.g1() : curve.g2();
  }

  BigInteger modulus() {
    return modulus;
  }

  /** The size of c0. Montgomery's radix is 256 to this power. */
  int partBytes() {
    return (modulus.bitLength() + Byte.SIZE - 1) / Byte.SIZE;
  }

  BigInteger radixInverse() {
    return radixInverse;
  }
}
