package dev.zkspark.contract;

import static java.math.BigInteger.ONE;

import dev.zkspark.curve.Curve;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Numbers at which carries, borrows and final subtractions go wrong. */
final class EdgeValues {
  private EdgeValues() {}

  /** Neighbours of 0, of half the modulus, of the modulus, and of every power of 2^32. */
  static List<BigInteger> below(BigInteger modulus) {
    List<BigInteger> centres =
        new ArrayList<>(List.of(ONE, modulus.shiftRight(1), modulus.subtract(ONE)));
    for (int bit = Integer.SIZE; bit < modulus.bitLength(); bit += Integer.SIZE) {
      centres.add(ONE.shiftLeft(bit));
      centres.add(modulus.shiftRight(bit).shiftLeft(bit));
    }
    centres.add(ONE.shiftLeft(modulus.bitLength() - 1));
    return centres.stream()
        .flatMap(EdgeValues::around)
        .filter(value -> value.compareTo(modulus) < 0)
        .distinct()
        .toList();
  }

  /** Elements whose value is an edge, and elements whose Montgomery limbs are. */
  static List<Element> of(FieldKind kind) {
    List<Element> values = new ArrayList<>();
    for (BigInteger edge : below(kind.modulus())) {
      values.add(Element.of(kind, edge));
      if (kind.degree() == 2) {
        values.add(new Element(kind, BigInteger.ZERO, edge));
        values.add(new Element(kind, edge, edge));
        values.add(new Element(kind, ONE.negate(), edge));
      }
    }
    return values.stream()
        .flatMap(value -> Stream.of(value, value.overRadix()))
        .distinct()
        .toList();
  }

  /** Numbers of 256 bits that are r or more: around each multiple of r, and the top bits. */
  static List<BigInteger> unreducedScalars(Curve curve) {
    BigInteger r = Published.of(curve).r();
    BigInteger end = ONE.shiftLeft(256);
    Stream<BigInteger> multiples = Stream.iterate(r, value -> value.compareTo(end) < 0, r::add);
    return Stream.concat(
            multiples.flatMap(EdgeValues::around),
            Stream.of(ONE.shiftLeft(254), ONE.shiftLeft(255), end.subtract(ONE)))
        .filter(value -> value.compareTo(r) >= 0)
        .toList();
  }

  /** Scalars whose parts, once split for a short multiplication, are zero, extreme or negative. */
  static List<BigInteger> ofSplitting(Curve curve) {
    Published published = Published.of(curve);
    BigInteger lambda = published.lambda();
    List<BigInteger> centres = new ArrayList<>(List.of(lambda, lambda.pow(2)));
    if (curve == Curve.BN254) {
      centres.addAll(ofLattice(published));
      // In G2 the split is in base 6 z^2.
      BigInteger base = published.atZ(6, 0, 0);
      centres.addAll(List.of(base, base.shiftRight(1), published.r().divide(base).multiply(base)));
    } else {
      // BLS12-381 splits a scalar in base z or z^2.
      for (int exponent = 1; exponent < 4; exponent++) {
        BigInteger place = published.z().abs().pow(exponent);
        centres.addAll(List.of(place, place.shiftRight(1)));
      }
    }
    return centres.stream()
        .flatMap(centre -> Stream.of(centre, centre.negate()))
        .flatMap(EdgeValues::around)
        .map(value -> value.mod(published.r()))
        .distinct()
        .toList();
  }

  /**
   * BN254 writes k as k1 + k2 lambda by rounding against a short basis u, v of the pairs that give
   * zero (Gallant, Lambert and Vanstone, 2001). These are the scalars at which a rounding changes,
   * and those whose halves lie on the edge of the basis's cell, with each pair of signs.
   */
  private static List<BigInteger> ofLattice(Published curve) {
    BigInteger u1 = curve.atZ(2, 1);
    BigInteger u2 = curve.atZ(-6, -2, 0);
    BigInteger v1 = curve.atZ(6, 4, 1);
    BigInteger v2 = curve.atZ(2, 1);
    List<BigInteger> scalars = new ArrayList<>();
    for (BigInteger entry : List.of(u2.abs(), v2)) {
      // k entry / r is rounded to the nearest or down, so it steps at multiples of one half.
      for (BigInteger halves : List.of(ONE, BigInteger.TWO, entry.subtract(ONE))) {
        scalars.add(curve.r().multiply(halves).divide(entry.shiftLeft(1)));
      }
    }
    BinaryOperator<BigInteger> join = (k1, k2) -> k1.add(k2.multiply(curve.lambda()));
    for (BigInteger sign : List.of(BigInteger.ZERO, ONE, ONE.negate())) {
      scalars.add(
          join.apply(
              u1.add(v1.multiply(sign)).shiftRight(1), u2.add(v2.multiply(sign)).shiftRight(1)));
      scalars.add(join.apply(ONE.shiftLeft(Long.SIZE), sign.shiftLeft(Long.SIZE)));
    }
    scalars.add(join.apply(v1.shiftRight(1), v2.shiftRight(1)));
    return scalars;
  }

  private static Stream<BigInteger> around(BigInteger centre) {
    return Stream.of(centre.subtract(ONE), centre, centre.add(ONE));
  }
}
