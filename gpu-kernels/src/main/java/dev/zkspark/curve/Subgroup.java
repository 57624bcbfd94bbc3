package dev.zkspark.curve;

import dev.zkspark.field.Field;
import java.util.HexFormat;

/**
 * Tests whether a point of the curve lies in the prime-order subgroup, by Scott's method
 * (https://eprint.iacr.org/2021/1130): there alone does a cheap endomorphism act as a short
 * multiplication. With z the curve's parameter, (beta x, y) = -z^2 P in G1, and psi(P) = z P in G2.
 */
public final class Subgroup {
  private static final byte[] MINUS_Z = HexFormat.of().parseHex("d201000000010000");

  private final Curve curve;
  private final Field field;
  private final CurveConstants constants;
  private final Jacobian image;
  private final Jacobian multiple;

  /** A test that shares the curve's scratch space, and so its thread. */
  public Subgroup(Curve curve) {
    this.curve = curve;
    field = curve.field();
    constants = CurveConstants.of(curve.group());
    image = new Jacobian(field);
    multiple = new Jacobian(field);
  }

  /** Whether it holds a point that is known to be on the curve. */
  public boolean contains(Affine point) {
    image.set(point);
    curve.multiply(multiple, image, MINUS_Z);
    if (curve.group() == Group.G1) {
      image.set(multiple);
      curve.multiply(multiple, image, MINUS_Z);
      image.set(point);
    }
    // z is still 1 or 0, which the Frobenius map leaves alone.
    field.frobenius(image.x, image.x);
    field.frobenius(image.y, image.y);
    field.multiply(image.x, image.x, constants.endomorphismX);
    field.multiply(image.y, image.y, constants.endomorphismY);
    curve.add(multiple, image);
    return multiple.isInfinity();
  }
}
