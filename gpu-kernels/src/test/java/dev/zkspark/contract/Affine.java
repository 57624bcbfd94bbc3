package dev.zkspark.contract;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.math.BigInteger;
import java.util.stream.Stream;

/** The reference's point, under the chord and tangent law. (0, 0) stands for infinity. */
record Affine(Element x, Element y) {
  private static final Affine G1_GENERATOR =
      new Affine(
          Element.of(
              FieldKind.FP,
              hex(
                  "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905",
                  "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb")),
          Element.of(
              FieldKind.FP,
              hex(
                  "08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6",
                  "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1")));
  private static final Affine G2_GENERATOR =
      new Affine(
          new Element(
              FieldKind.FP2,
              hex(
                  "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02",
                  "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
              hex(
                  "13e02b6052719f607dacd3a088274f65596bd0d09920b61a",
                  "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e")),
          new Element(
              FieldKind.FP2,
              hex(
                  "0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7",
                  "6d429a695160d12c923ac9cc3baca289e193548608b82801"),
              hex(
                  "0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af",
                  "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")));

  static FieldKind field(Group group) {
    return group == Group.G1 ? FieldKind.FP : FieldKind.FP2;
  }

  static Affine generator(Group group) {
    return group == Group.G1 ? G1_GENERATOR : G2_GENERATOR;
  }

  static Affine infinity(Group group) {
    Element zero = Element.of(field(group), 0);
    return new Affine(zero, zero);
  }

  /** What y^2 must be for a point with this x. */
  static Element curveAt(Element x) {
    Element b =
        new Element(x.kind(), ONE, x.kind() == FieldKind.FP2 ? ONE : BigInteger.ZERO).times(4);
    return x.square().times(x).plus(b);
  }

  static Affine from(Point point) {
    return fromJacobian(point.group(), point.toJacobian());
  }

  static Affine fromJacobian(Group group, byte[] limbs) {
    FieldKind kind = field(group);
    Element z = Element.fromLimbs(kind, limbs, 2 * kind.bytes());
    if (z.isZero()) {
      return infinity(group);
    }
    Element inverse = z.inverse();
    Affine point =
        new Affine(
            Element.fromLimbs(kind, limbs, 0).times(inverse.square()),
            Element.fromLimbs(kind, limbs, kind.bytes()).times(inverse.square()).times(inverse));
    assertFalse(point.isInfinity(), "X and Y are zero, but Z is not");
    return point;
  }

  /** The representative with this Z. Infinity gets (z^2, z^3, 0). */
  byte[] toJacobian(Element z) {
    Element cube = z.square().times(z);
    Stream<Element> coordinates =
        isInfinity()
            ? Stream.of(z.square(), cube, z.times(0))
            : Stream.of(x.times(z.square()), y.times(cube), z);
    return Bytes.join(coordinates.map(Element::toLimbs).toList());
  }

  Group group() {
    return x.kind() == FieldKind.FP ? Group.G1 : Group.G2;
  }

  boolean isInfinity() {
    return x.isZero() && y.isZero();
  }

  boolean isOnCurve() {
    return isInfinity() || y.square().equals(curveAt(x));
  }

  boolean isInSubgroup() {
    return times(Element.R).isInfinity();
  }

  Affine negate() {
    return new Affine(x, y.negate());
  }

  Affine plus(Affine other) {
    if (isInfinity() || other.isInfinity()) {
      return isInfinity() ? other : this;
    }
    if (equals(other.negate())) {
      return infinity(group());
    }
    Element slope =
        equals(other)
            ? x.square().times(3).times(y.times(2).inverse())
            : other.y.minus(y).times(other.x.minus(x).inverse());
    Element sumX = slope.square().minus(x).minus(other.x);
    return new Affine(sumX, slope.times(x.minus(sumX)).minus(y));
  }

  /** Double and add, for a factor that is not negative. */
  Affine times(BigInteger factor) {
    Affine result = infinity(group());
    for (int bit = factor.bitLength() - 1; bit >= 0; bit--) {
      result = result.plus(result);
      if (factor.testBit(bit)) {
        result = result.plus(this);
      }
    }
    return result;
  }

  private static BigInteger hex(String high, String low) {
    return new BigInteger(high + low, 16);
  }
}
