package dev.zkspark.curve;

import java.math.BigInteger;

/** The groups of prime order r: two on each curve. */
public enum Group {
  BLS12_381_G1(Curve.BLS12_381, 1),
  BLS12_381_G2(Curve.BLS12_381, 2),
  BN254_G1(Curve.BN254, 1),
  BN254_G2(Curve.BN254, 2);

  private final Curve curve;
  private final int degree;
  private final int coordinateBytes;

  Group(Curve curve, int degree) {
    this.curve = curve;
    this.degree = degree;
    coordinateBytes = degree * curve.baseField().bytes();
  }

  /** The curve of the group. */
  public Curve curve() {
    return curve;
  }

  /** The number of Fp elements in a coordinate: 1 in G1, and 2 in G2. */
  public int degree() {
    return degree;
  }

  /** The size of one coordinate, which is also that of a compressed point. */
  public int coordinateBytes() {
    return coordinateBytes;
  }

  /** Whether the curve's equation has solutions outside the group. BN254's G1 alone has none. */
  public boolean hasCofactor() {
    return !cofactor().equals(BigInteger.ONE);
  }

  /** The number of points on the curve, divided by the group's order. */
  public BigInteger cofactor() {
    return parameters().cofactor();
  }

  /** Refuses a point, vector or set of bases of another group. */
  public void require(Group other) {
    if (other != this) {
      throw new IllegalArgumentException(
          other + " of " + other.curve + " is given where " + this + " of " + curve + " is needed");
    }
  }

  GroupParameters parameters() {
    return degree == 1 ? curve.parameters().g1() : curve.parameters().g2();
  }

  /** "G1" or "G2". */
  @Override
  public String toString() {
    return "G" + degree;
  }
}
