package dev.zkspark.pairing;

import dev.zkspark.curve.Affine;
import dev.zkspark.field.Fp2;
import java.math.BigInteger;

/**
 * The running multiple T of one pair's point in G2, in Jacobian coordinates. Each step moves T, and
 * gives the line that it moved along, evaluated at the pair's point P in G1.
 */
final class MillerPoint {
  /**
   * The three terms of P.y - slope P.x + (slope T.x - T.y). They have a common factor in Fp2, which
   * the final exponentiation removes.
   */
  record Line(Quadratic ofY, Quadratic ofX, Quadratic constant) {}

  private final Fp2 field;
  private final Affine p;
  private Quadratic x;
  private Quadratic y;
  private Quadratic z;

  MillerPoint(Fp2 field, Affine p, Affine q) {
    this.field = field;
    this.p = p;
    x = new Quadratic(field, q.x);
    y = new Quadratic(field, q.y);
    z = new Quadratic(field, field.constant(BigInteger.ONE));
  }

  /** Doubles T, by dbl-2009-l of the Explicit-Formulas Database. The slope is rise / newZ. */
  Line twice() {
    Quadratic zz = z.squared();
    Quadratic twoYy = y.squared().times(2);
    Quadratic rise = x.squared().times(3);
    Quadratic scaledX = x.times(twoYy).times(2);
    z = y.times(z).times(2);
    Line line = line(z.times(zz), rise.times(zz), rise.times(x).minus(twoYy));
    x = rise.squared().minus(scaledX.times(2));
    y = rise.times(scaledX.minus(x)).minus(twoYy.squared().times(2));
    return line;
  }

  /** Adds a point other than T and -T, by madd-2004-hmv. The slope is rise / newZ. */
  Line add(Affine q) {
    Quadratic otherX = new Quadratic(field, q.x);
    Quadratic otherY = new Quadratic(field, q.y);
    Quadratic zz = z.squared();
    Quadratic run = otherX.times(zz).minus(x);
    Quadratic rise = otherY.times(zz).times(z).minus(y);
    Quadratic run2 = run.squared();
    Quadratic run3 = run2.times(run);
    Quadratic scaledX = x.times(run2);
    z = z.times(run);
    x = rise.squared().minus(run3).minus(scaledX.times(2));
    y = rise.times(scaledX.minus(x)).minus(y.times(run3));
    return line(z, rise, rise.times(otherX).minus(z.times(otherY)));
  }

  private Line line(Quadratic run, Quadratic rise, Quadratic constant) {
    return new Line(run.scaled(p.y), rise.scaled(p.x).negated(), constant);
  }
}
