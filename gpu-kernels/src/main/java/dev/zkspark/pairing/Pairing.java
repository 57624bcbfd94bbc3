package dev.zkspark.pairing;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fp2;
import java.math.BigInteger;
import java.util.Arrays;

/** The optimal ate pairing e: Vercauteren, "Optimal pairings", https://eprint.iacr.org/2008/096. */
public final class Pairing {
  /** The curve's parameter z is negative. Ignoring that inverts every pairing alike. */
  private static final BigInteger MINUS_Z = new BigInteger("d201000000010000", 16);

  private static final BigInteger R = MINUS_Z.pow(4).subtract(MINUS_Z.pow(2)).add(BigInteger.ONE);
  private static final BigInteger P =
      MINUS_Z
          .add(BigInteger.ONE)
          .pow(2)
          .multiply(R)
          .divide(BigInteger.valueOf(3))
          .subtract(MINUS_Z);

  /** The final exponent (p^12 - 1) / r but for its factor p^6 - 1, which takes just Fp6 to one. */
  private static final BigInteger EXPONENT = P.pow(6).add(BigInteger.ONE).divide(R);

  private final Fp2 field = new Fp2();

  private Pairing() {}

  /** Whether e(a1, a2) = e(b1, b2), for a1 and b1 in the subgroup G1, and a2 and b2 in G2. */
  public static boolean areEqual(Point a1, Point a2, Point b1, Point b2) {
    Pairing pairing = new Pairing();
    Fp12 quotient = pairing.millerLoop(a1, a2).multiply(pairing.millerLoop(b1.negate(), b2));
    return quotient.pow(EXPONENT).isInFp6();
  }

  /** The product of the lines by which double-and-add takes q to -z q, each evaluated at p. */
  private Fp12 millerLoop(Point p, Point q) {
    if (p.group() != Group.G1 || q.group() != Group.G2) {
      throw new IllegalArgumentException("a pairing takes a point of G1, then one of G2");
    }
    Fp12 product = Fp12.one(field);
    if (p.isInfinity() || q.isInfinity()) {
      return product;
    }
    Affine at = p.toAffine();
    Affine base = q.toAffine();
    Point multiple = q;
    for (int bit = MINUS_Z.bitLength() - 2; bit >= 0; bit--) {
      product = product.multiply(product).multiply(tangent(multiple.toAffine(), at));
      multiple = multiple.twice();
      if (MINUS_Z.testBit(bit)) {
        product = product.multiply(chord(multiple.toAffine(), base, at));
        multiple = multiple.add(q);
      }
    }
    return product;
  }

  private Fp12 tangent(Affine t, Affine at) {
    long[] square = field.zero();
    long[] rise = field.zero();
    long[] run = field.zero();
    field.square(square, t.x);
    field.add(rise, square, square);
    field.add(rise, rise, square);
    field.add(run, t.y, t.y);
    return line(t, rise, run, at);
  }

  private Fp12 chord(Affine t, Affine other, Affine at) {
    long[] rise = field.zero();
    long[] run = field.zero();
    field.subtract(rise, other.y, t.y);
    field.subtract(run, other.x, t.x);
    return line(t, rise, run, at);
  }

  /**
   * A point (x, y) of G2 stands for (x / w^2, y / w^3) on G1's curve. So the line through t is
   * (rise t.x - run t.y) - rise at.x w^2 + run at.y w^3, but for a factor in a subfield, which the
   * final exponent removes.
   */
  private Fp12 line(Affine t, long[] rise, long[] run, Affine at) {
    long[] constant = product(rise, t.x);
    field.subtract(constant, constant, product(run, t.y));
    long[] quadratic = product(rise, Arrays.copyOf(at.x, field.limbs()));
    field.negate(quadratic, quadratic);
    long[] cubic = product(run, Arrays.copyOf(at.y, field.limbs()));
    return new Fp12(field, constant, field.zero(), quadratic, cubic);
  }

  private long[] product(long[] a, long[] b) {
    long[] product = field.zero();
    field.multiply(product, a, b);
    return product;
  }
}
