package dev.zkspark.pairing;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.Field;
import dev.zkspark.field.Fp2;
import dev.zkspark.field.FpEncoding;
import java.math.BigInteger;
import java.util.List;

/**
 * An immutable element of Fp2, so that the pairing's formulas read as they are published. It shares
 * its field's scratch space, and so its thread.
 */
final class Quadratic {
  private final Fp2 field;
  private final long[] limbs;

  /** Takes over the limbs. */
  Quadratic(Fp2 field, long[] limbs) {
    this.field = field;
    this.limbs = limbs;
  }

  Quadratic plus(Quadratic other) {
    Quadratic out = zero();
    field.add(out.limbs, limbs, other.limbs);
    return out;
  }

  Quadratic minus(Quadratic other) {
    Quadratic out = zero();
    field.subtract(out.limbs, limbs, other.limbs);
    return out;
  }

  Quadratic times(Quadratic other) {
    Quadratic out = zero();
    field.multiply(out.limbs, limbs, other.limbs);
    return out;
  }

  /** This times a small positive number, by additions. */
  Quadratic times(int factor) {
    Quadratic product = this;
    for (int bit = Integer.highestOneBit(factor) / 2; bit > 0; bit /= 2) {
      product = product.plus(product);
      product = (factor & bit) == 0 ? product : product.plus(this);
    }
    return product;
  }

  /** This times real + u, for a small positive real part. */
  Quadratic timesPlusU(int real) {
    Quadratic out = zero();
    field.multiplyByU(out.limbs, limbs);
    field.add(out.limbs, out.limbs, times(real).limbs);
    return out;
  }

  /** This times an element of Fp. */
  Quadratic scaled(long[] factor) {
    Quadratic out = zero();
    field.scale(out.limbs, limbs, factor);
    return out;
  }

  Quadratic squared() {
    Quadratic out = zero();
    field.square(out.limbs, limbs);
    return out;
  }

  Quadratic negated() {
    return zero().minus(this);
  }

  Quadratic conjugate() {
    Quadratic out = zero();
    field.frobenius(out.limbs, limbs);
    return out;
  }

  Quadratic inverse() {
    Quadratic out = zero();
    field.invert(out.limbs, limbs);
    return out;
  }

  /** This times a constant, which may be shared between threads. */
  Quadratic timesConstant(long[] constant) {
    return times(new Quadratic(field, constant));
  }

  Quadratic zero() {
    return new Quadratic(field, field.zero());
  }

  /** The numbers c0 and c1 of c0 + c1 u. */
  List<BigInteger> coefficients(BaseField base) {
    byte[][] bytes = new byte[2][base.bytes()];
    FpEncoding.BIG_ENDIAN.write(base, bytes[0], 0, limbs, 0);
    FpEncoding.BIG_ENDIAN.write(base, bytes[1], 0, limbs, 1);
    return List.of(new BigInteger(1, bytes[0]), new BigInteger(1, bytes[1]));
  }

  boolean isZero() {
    return Field.isZero(limbs);
  }
}
