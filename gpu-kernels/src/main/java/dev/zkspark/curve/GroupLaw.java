package dev.zkspark.curve;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.Field;
import dev.zkspark.field.Fp;
import dev.zkspark.field.Fp2;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The group law of y^2 = x^3 + b, in place. It is right for every pair of points on the curve,
 * inside the subgroup or not. An instance has scratch space, so it belongs to one thread.
 *
 * <p>Formulas are named as in the Explicit-Formulas Database,
 * https://hyperelliptic.org/EFD/g1p/auto-shortw-jacobian-0.html.
 */
public final class GroupLaw {
  private final Group group;
  private final Field field;
  private final GroupParameters parameters;
  private final long[] s;
  private final long[] t;
  private final long[] u;
  private final long[] v;

  /** The law of the curve on which {@code group} lies. */
  public GroupLaw(Group group) {
    this.group = group;
    BaseField base = group.curve().baseField();
    field = group.degree() == 1 ? new Fp(base) : new Fp2(base);
    parameters = group.parameters();
    s = field.zero();
    t = field.zero();
    u = field.zero();
    v = field.zero();
  }

  /** The group that lies on this curve. */
  public Group group() {
    return group;
  }

  /** The field of the coordinates. */
  public Field field() {
    return field;
  }

  /** Doubles p, by dbl-2009-l with its D taken as the product 4 x y^2. Infinity keeps z = 0. */
  public void twice(Jacobian p) {
    field.add(t, p.y, p.y);
    field.multiply(p.z, p.z, t);
    field.multiply(t, t, p.y); // 2 y^2
    field.square(s, p.x);
    field.add(u, s, s);
    field.add(s, s, u); // E = 3 x^2
    field.multiply(u, p.x, t);
    field.add(u, u, u); // D
    field.square(p.x, s);
    field.subtract(p.x, p.x, u);
    field.subtract(p.x, p.x, u);
    field.square(t, t);
    field.add(t, t, t); // 8 y^4
    field.subtract(u, u, p.x);
    field.multiply(p.y, s, u);
    field.subtract(p.y, p.y, t);
  }

  /** Sets p to q. */
  public void set(Jacobian p, Affine q) {
    if (q.isInfinity()) {
      p.setInfinity();
    } else {
      Field.copy(p.x, q.x);
      Field.copy(p.y, q.y);
      field.setOne(p.z);
    }
  }

  /** Sets p to -p. */
  public void negate(Jacobian p) {
    field.negate(p.y, p.y);
  }

  /** Maps p by the group's {@link Endomorphism}: to (beta x, y) in G1, and to psi(p) in G2. */
  void applyEndomorphism(Jacobian p) {
    field.frobenius(p.x, p.x);
    field.frobenius(p.y, p.y);
    field.frobenius(p.z, p.z);
    field.multiply(p.x, p.x, parameters.endomorphism().xFactor());
    field.multiply(p.y, p.y, parameters.endomorphism().yFactor());
  }

  /** The image of p under the same map, as a new point. */
  public Affine endomorphismOf(Affine p) {
    Jacobian moved = new Jacobian(field);
    set(moved, p);
    applyEndomorphism(moved); // This keeps z = 1.
    Affine image = new Affine(field);
    Field.copy(image.x, moved.x);
    Field.copy(image.y, moved.y);
    return image;
  }

  /** Adds q to p, which is another object, by add-1998-cmo-2. */
  public void add(Jacobian p, Jacobian q) {
    if (p.isInfinity()) {
      p.set(q);
    } else if (!q.isInfinity()) {
      scale(u, v, q.x, q.y, p.z);
      scale(p.x, p.y, p.x, p.y, q.z);
      field.multiply(p.z, p.z, q.z);
      addOverSameZ(p, u, v);
    }
  }

  /** Adds q to p, by add-1998-cmo-2 with a second z of 1. */
  public void add(Jacobian p, Affine q) {
    if (p.isInfinity()) {
      set(p, q);
    } else if (!q.isInfinity()) {
      scale(u, v, q.x, q.y, p.z);
      addOverSameZ(p, u, v);
    }
  }

  /** Adds (x, y, p.z) to p, and overwrites x and y. */
  private void addOverSameZ(Jacobian p, long[] x, long[] y) {
    field.subtract(x, x, p.x); // H
    field.subtract(y, y, p.y); // r
    if (Field.isZero(x) && Field.isZero(y)) {
      twice(p);
      return;
    }
    // Opposite points have H = 0, and so give z = 0.
    field.multiply(p.z, p.z, x);
    field.square(s, x);
    field.multiply(t, s, x); // H^3
    field.multiply(s, s, p.x); // V
    field.square(p.x, y);
    field.subtract(p.x, p.x, t);
    field.subtract(p.x, p.x, s);
    field.subtract(p.x, p.x, s);
    field.subtract(s, s, p.x);
    field.multiply(s, s, y);
    field.multiply(t, t, p.y);
    field.subtract(p.y, s, t);
  }

  /** Sets out, which is another object than p, to p times any integer, by double and add. */
  public void multiply(Jacobian out, Jacobian p, BigInteger factor) {
    BigInteger magnitude = factor.abs();
    out.setInfinity();
    for (int bit = magnitude.bitLength() - 1; bit >= 0; bit--) {
      if (!out.isInfinity()) {
        twice(out);
      }
      if (magnitude.testBit(bit)) {
        add(out, p);
      }
    }
    if (factor.signum() < 0) {
      negate(out);
    }
  }

  /** Sets out to p, at the cost of an inversion. */
  public void toAffine(Affine out, Jacobian p) {
    field.invert(u, p.z);
    scale(out.x, out.y, p.x, p.y, u);
  }

  /** The affine forms of all the points, for one inversion (Montgomery's trick). */
  public Affine[] toAffine(Jacobian[] points) {
    Affine[] result = new Affine[points.length];
    field.setOne(u);
    for (int i = 0; i < points.length; i++) {
      result[i] = new Affine(field);
      if (!points[i].isInfinity()) {
        Field.copy(result[i].x, u); // For now, the product of every earlier z.
        field.multiply(u, u, points[i].z);
      }
    }
    field.invert(u, u);
    for (int i = points.length - 1; i >= 0; i--) {
      if (!points[i].isInfinity()) {
        field.multiply(v, u, result[i].x);
        field.multiply(u, u, points[i].z);
        scale(result[i].x, result[i].y, points[i].x, points[i].y, v);
      }
    }
    return result;
  }

  /** Sets p.y to the larger or the smaller y that fits p.x, or returns false if none does. */
  public boolean recoverY(Affine p, boolean larger) {
    cubePlus(s, p.x, parameters.b());
    if (!field.squareRoot(p.y, s)) {
      return false;
    }
    if (field.isLarger(p.y) != larger) {
      field.negate(p.y, p.y);
    }
    return true;
  }

  /** Whether y^2 = x^3 + b, which does not hold for the (0, 0) that stands for infinity. */
  public boolean satisfiesEquation(Affine p) {
    return satisfiesEquation(p.x, p.y, parameters.b());
  }

  /** Whether p is infinity, or y^2 = x^3 + b z^6. */
  boolean contains(Jacobian p) {
    field.square(u, p.z);
    field.multiply(u, u, p.z);
    field.square(u, u);
    field.multiply(u, u, parameters.b());
    return p.isInfinity() || satisfiesEquation(p.x, p.y, u);
  }

  /** Whether p and q stand for one point. */
  boolean areEqual(Jacobian p, Jacobian q) {
    if (p.isInfinity() || q.isInfinity()) {
      return p.isInfinity() && q.isInfinity();
    }
    scale(u, v, q.x, q.y, p.z);
    scale(t, s, p.x, p.y, q.z);
    return Arrays.equals(t, u) && Arrays.equals(s, v);
  }

  private boolean satisfiesEquation(long[] x, long[] y, long[] constant) {
    cubePlus(s, x, constant);
    field.square(t, y);
    return Arrays.equals(s, t);
  }

  private void cubePlus(long[] out, long[] x, long[] constant) {
    field.square(out, x);
    field.multiply(out, out, x);
    field.add(out, out, constant);
  }

  /** Sets (outX, outY) to (x factor^2, y factor^3). Its scratch is s, which may be outY. */
  private void scale(long[] outX, long[] outY, long[] x, long[] y, long[] factor) {
    field.square(s, factor);
    field.multiply(outX, x, s);
    field.multiply(s, s, factor);
    field.multiply(outY, y, s);
  }
}
