package dev.zkspark.contract;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** The reference's point, under the chord and tangent law. (0, 0) stands for infinity. */
record Affine(Element x, Element y) {
  static FieldKind field(Group group) {
    return FieldKind.ofCoordinates(group);
  }

  static Affine generator(Group group) {
    FieldKind kind = field(group);
    List<BigInteger> numbers = Published.of(group.curve()).generators();
    return group.degree() == 1
        ? new Affine(Element.of(kind, numbers.get(0)), Element.of(kind, numbers.get(1)))
        : new Affine(
            new Element(kind, numbers.get(2), numbers.get(3)),
            new Element(kind, numbers.get(4), numbers.get(5)));
  }

  static Affine infinity(Group group) {
    Element zero = Element.of(field(group), 0);
    return new Affine(zero, zero);
  }

  /** What y^2 must be for a point with this x. */
  static Element curveAt(Element x) {
    FieldKind kind = x.kind();
    Element b =
        switch (kind.group()) {
          case BLS12_381_G1 -> Element.of(kind, 4);
          case BLS12_381_G2 -> new Element(kind, ONE, ONE).times(4);
          case BN254_G1 -> Element.of(kind, 3);
          case BN254_G2 -> new Element(kind, BigInteger.valueOf(9), ONE).inverse().times(3);
        };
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
    return x.kind().group();
  }

  boolean isInfinity() {
    return x.isZero() && y.isZero();
  }

  boolean isOnCurve() {
    return isInfinity() || y.square().equals(curveAt(x));
  }

  boolean isInSubgroup() {
    return times(Published.of(group().curve()).r()).isInfinity();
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
}
