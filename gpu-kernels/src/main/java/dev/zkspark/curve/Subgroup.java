package dev.zkspark.curve;

import java.nio.ByteBuffer;

/**
 * Tests whether a point of the curve lies in the prime-order subgroup, by Scott's method
 * (https://eprint.iacr.org/2021/1130): there alone does a cheap endomorphism act as a short
 * multiplication. With z the curve's parameter, (beta x, y) = -z^2 P in G1, and psi(P) = z P in G2.
 */
public final class Subgroup {
  private static final byte[] MINUS_Z =
      ByteBuffer.allocate(Long.BYTES).putLong(CurveConstants.MINUS_Z).array();

  private final Curve curve;
  private final Jacobian image;
  private final Jacobian multiple;

  /** A test that shares the curve's scratch space, and so its thread. */
  public Subgroup(Curve curve) {
    this.curve = curve;
    image = new Jacobian(curve.field());
    multiple = new Jacobian(curve.field());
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
    curve.applyEndomorphism(image);
    curve.add(multiple, image);
    return multiple.isInfinity();
  }
}
