package dev.zkspark.contract;

import dev.zkspark.curve.Group;
import java.math.BigInteger;

/** Points that a back end must refuse. */
final class Outsiders {
  private static final Affine G1_TORSION =
      new Affine(Element.of(FieldKind.FP, 0), Element.of(FieldKind.FP, 2));
  private static final Affine G2_TORSION = g2Torsion();

  private Outsiders() {}

  /** A point of the smallest order on the curve: 3 for G1, and 13 for G2. */
  static Affine torsion(Group group) {
    return group == Group.G1 ? G1_TORSION : G2_TORSION;
  }

  /** The curve point with a small x, whose order is large but is not r. */
  static Affine outsideSubgroup(Group group) {
    Element x = Element.of(Affine.field(group), group == Group.G1 ? 4 : 2);
    return new Affine(x, Affine.curveAt(x).squareRoot());
  }

  /** The generator's image on y^2 = x^3 + 64b. It has order r, so only the curve check stops it. */
  static Affine offCurve(Group group) {
    Affine generator = Affine.generator(group);
    return new Affine(generator.x().times(4), generator.y().times(8));
  }

  /** An x that no curve point has. */
  static Element impossibleX(Group group) {
    return Element.of(Affine.field(group), 1);
  }

  /** Clears all factors but 13 from a point's order. The cofactor is from RFC 9380, 8.8.2. */
  private static Affine g2Torsion() {
    BigInteger nineCofactors = BigInteger.ZERO;
    for (int coefficient : new int[] {1, -4, 5, 0, -4, 6, -4, -4, 13}) {
      nineCofactors = nineCofactors.multiply(Element.Z).add(BigInteger.valueOf(coefficient));
    }
    BigInteger others = nineCofactors.divide(BigInteger.valueOf(9 * 13 * 13)).multiply(Element.R);
    return outsideSubgroup(Group.G2).times(others);
  }
}
