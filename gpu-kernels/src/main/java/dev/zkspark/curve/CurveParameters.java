package dev.zkspark.curve;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.Field;
import dev.zkspark.field.Fp;
import dev.zkspark.field.Fp2;
import dev.zkspark.field.ScalarField;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * All that tells one curve from another.
 *
 * @param z the integer from which the polynomials of the curve's family give p and r
 * @param defaultRoot see {@link Curve#defaultRoot}
 * @param xi the real part of the sextic non-residue xi + u, by which G2's curve is a twist of G1's
 */
public record CurveParameters(
    BigInteger z,
    BaseField baseField,
    ScalarField scalars,
    int defaultRoot,
    int xi,
    StandardEncoding encoding,
    GroupParameters g1,
    GroupParameters g2) {
  /** The polynomial with these coefficients, highest first, at z. */
  public static BigInteger polynomial(BigInteger z, int... coefficients) {
    BigInteger value = BigInteger.ZERO;
    for (int coefficient : coefficients) {
      value = value.multiply(z).add(BigInteger.valueOf(coefficient));
    }
    return value;
  }

  /** The element of Fp or Fp2 with these hexadecimal coefficients, lowest first. */
  static long[] element(BaseField base, String... coefficients) {
    Field field = coefficients.length == 1 ? new Fp(base) : new Fp2(base);
    return field.constant(
        Arrays.stream(coefficients).map(hex -> new BigInteger(hex, 16)).toArray(BigInteger[]::new));
  }
}
