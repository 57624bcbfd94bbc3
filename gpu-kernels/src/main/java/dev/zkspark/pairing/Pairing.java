package dev.zkspark.pairing;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fp2;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Equations in the optimal ate pairing e (Vercauteren, "Optimal pairings",
 * https://eprint.iacr.org/2008/096). All the pairs of an equation share the squarings of one Miller
 * loop, and one final exponentiation.
 */
public final class Pairing {
  /** The arguments of one pairing. The caller has checked that each lies in its subgroup. */
  public record Pair(Point p, Point q) {
    /** Refuses anything but a point of G1, and one of G2 on the same curve. */
    public Pair {
      Curve curve = p.group().curve();
      curve.g1().require(p.group());
      curve.g2().require(q.group());
    }
  }

  /** A pair on its way through the Miller loop. */
  private record Walk(MillerPoint multiple, Affine q) {}

  private final Family family;
  private final Fp2 field;
  private final Fp12 one;

  private Pairing(Curve curve) {
    family = Family.of(curve);
    field = new Fp2(curve.baseField());
    Quadratic unit = new Quadratic(field, field.constant(BigInteger.ONE));
    Quadratic zero = unit.zero();
    int xi = curve.parameters().xi();
    one = new Fp12(new Fp6(xi, unit, zero, zero), new Fp6(xi, zero, zero, zero));
  }

  /** Whether the product of e(p, q) over the pairs is 1, as it is if there are none. */
  public static boolean isProductOne(Curve curve, List<Pair> pairs) {
    return product(curve, pairs).isOne();
  }

  /** The product of e(p, q) over the pairs. */
  public static PairingProduct product(Curve curve, List<Pair> pairs) {
    pairs.forEach(pair -> curve.g1().require(pair.p().group()));
    Pairing pairing = new Pairing(curve);
    return new PairingProduct(pairing.finalExponentiation(pairing.millerLoop(pairs)), pairing.one);
  }

  /** Whether e(a1, a2) = e(b1, b2). */
  public static boolean areEqual(Point a1, Point a2, Point b1, Point b2) {
    return isProductOne(a1.group().curve(), List.of(new Pair(a1, a2), new Pair(b1.negate(), b2)));
  }

  /**
   * The value of e(p, q)^k, where k is 3 on BLS12-381 and 2z (6 z^2 + 3z + 1) on BN254, as snarkjs
   * has it.
   *
   * @return [i][j] is the coefficient of w^(i + 2j), as its two coefficients in Fp, lowest first
   */
  public static List<List<List<BigInteger>>> value(Pair pair) {
    Curve curve = pair.p().group().curve();
    Pairing pairing = new Pairing(curve);
    Fp12 unsigned = pairing.finalExponentiation(pairing.millerLoop(List.of(pair)));
    Fp12 value = pairing.family.z.signum() < 0 ? unsigned.conjugate() : unsigned;
    return Stream.of(value.even(), value.odd())
        .map(half -> Stream.of(half.c0(), half.c1(), half.c2()))
        .map(half -> half.map(term -> term.coefficients(curve.baseField())).toList())
        .toList();
  }

  /** The product of the lines by which double-and-add multiplies each q, evaluated at its p. */
  private Fp12 millerLoop(List<Pair> pairs) {
    List<Walk> walks = new ArrayList<>();
    for (Pair pair : pairs) {
      if (!pair.p().isInfinity() && !pair.q().isInfinity()) {
        Affine q = pair.q().toAffine();
        walks.add(new Walk(new MillerPoint(field, pair.p().toAffine(), q), q));
      }
    }
    Fp12 product = one;
    BigInteger count = family.loopCount();
    for (int bit = count.bitLength() - 2; bit >= 0; bit--) {
      product = product.squared();
      for (Walk walk : walks) {
        product = family.timesLine(product, walk.multiple().twice());
        if (count.testBit(bit)) {
          product = family.timesLine(product, walk.multiple().add(walk.q()));
        }
      }
    }
    for (Walk walk : walks) {
      for (Affine point : family.closingPoints(walk.q())) {
        product = family.timesLine(product, walk.multiple().add(point));
      }
    }
    return product;
  }

  /**
   * The exponent (p^12 - 1) / r. Its factors p^6 - 1 and p^2 + 1 lead to the cyclotomic subgroup.
   */
  private Fp12 finalExponentiation(Fp12 f) {
    Fp12 unitary = f.conjugate().times(f.inverse());
    return family.hardPart(family.frobenius(family.frobenius(unitary)).times(unitary));
  }
}
