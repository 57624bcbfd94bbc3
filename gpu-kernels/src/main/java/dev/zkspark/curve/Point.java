package dev.zkspark.curve;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.Field;
import dev.zkspark.field.FpEncoding;
import dev.zkspark.field.Fr;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * An immutable point of any group, equal to any other form of the same point. Loops over many
 * points use {@link GroupLaw}, which allocates nothing.
 */
public final class Point implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int JACOBIAN_COORDINATES = 3;

  private final Group group;

  /** Never shared, and never written once the point has been returned. */
  private final Jacobian value;

  private Point(GroupLaw law) {
    group = law.group();
    value = new Jacobian(law.field());
  }

  /** The identity. */
  public static Point infinity(Group group) {
    return new Point(new GroupLaw(group));
  }

  /** The standard generator. */
  public static Point generator(Group group) {
    Point result = withZOfOne(group);
    Field.copy(result.value.x, group.parameters().generatorX());
    Field.copy(result.value.y, group.parameters().generatorY());
    return result;
  }

  /** A copy of a mutable point. */
  public static Point of(GroupLaw law, Jacobian value) {
    Point result = new Point(law);
    result.value.set(value);
    return result;
  }

  /**
   * Reads what {@link #toJacobian} writes, whatever the buffer's byte order. Damaged bytes, such as
   * a number of p or more, give a point that fails {@link #isOnCurve}.
   */
  public static Point fromJacobianUnchecked(Group group, ByteBuffer source, int offset) {
    byte[] bytes = new byte[JACOBIAN_COORDINATES * group.coordinateBytes()];
    source.get(offset, bytes);
    Point result = infinity(group);
    BaseField base = group.curve().baseField();
    int at = 0;
    for (long[] coordinate : result.coordinates()) {
      for (int i = 0; i < group.degree(); i++, at += base.bytes()) {
        if (!FpEncoding.MONTGOMERY.read(base, coordinate, i, bytes, at)) {
          return withZOfOne(group);
        }
      }
    }
    return result;
  }

  /** The point (0, 0, 1), which is on no curve. */
  private static Point withZOfOne(Group group) {
    Point result = infinity(group);
    new GroupLaw(group).field().setOne(result.value.z);
    return result;
  }

  /** The group on whose curve it lies. */
  public Group group() {
    return group;
  }

  /** Whether it is the identity. */
  public boolean isInfinity() {
    return value.isInfinity();
  }

  /** Whether it is infinity or satisfies the curve's equation. It may lie outside the subgroup. */
  public boolean isOnCurve() {
    return new GroupLaw(group).contains(value);
  }

  /** This plus another point of the same group. */
  public Point add(Point other) {
    group.require(other.group);
    GroupLaw law = new GroupLaw(group);
    Point result = of(law, value);
    law.add(result.value, other.value);
    return result;
  }

  /** This plus this. */
  public Point twice() {
    return doubled(1);
  }

  /** This point times 2^{@code times}. */
  public Point doubled(int times) {
    GroupLaw law = new GroupLaw(group);
    Point result = of(law, value);
    for (int done = 0; done < times; done++) {
      law.twice(result.value);
    }
    return result;
  }

  /** Minus this. */
  public Point negate() {
    GroupLaw law = new GroupLaw(group);
    Point result = of(law, value);
    law.negate(result.value);
    return result;
  }

  /** This times a scalar, in a time that depends on the scalar. */
  public Point multiply(Fr scalar) {
    group.curve().scalars().require(scalar);
    GroupLaw law = new GroupLaw(group);
    Point result = new Point(law);
    law.multiply(result.value, value, scalar.toBigInteger());
    return result;
  }

  /** A mutable copy, at the cost of an inversion. */
  public Affine toAffine() {
    GroupLaw law = new GroupLaw(group);
    Affine result = new Affine(law.field());
    law.toAffine(result, value);
    return result;
  }

  /** The compressed {@link StandardEncoding}. */
  public byte[] toCompressed() {
    return StandardEncoding.compressed(new GroupLaw(group), toAffine());
  }

  /** The uncompressed {@link StandardEncoding}. */
  public byte[] toUncompressed() {
    byte[] out = new byte[2 * group.coordinateBytes()];
    StandardEncoding.writeUncompressed(group, toAffine(), out, 0);
    return out;
  }

  /** X, Y and Z, little-endian in Montgomery form, c0 before c1. Z is 0 for infinity. */
  public byte[] toJacobian() {
    byte[] out = new byte[JACOBIAN_COORDINATES * group.coordinateBytes()];
    BaseField base = group.curve().baseField();
    int at = 0;
    for (long[] coordinate : coordinates()) {
      for (int i = 0; i < group.degree(); i++, at += base.bytes()) {
        FpEncoding.MONTGOMERY.write(base, out, at, coordinate, i);
      }
    }
    return out;
  }

  private long[][] coordinates() {
    return new long[][] {value.x, value.y, value.z};
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Point that
        && group == that.group
        && new GroupLaw(group).areEqual(value, that.value);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(toCompressed());
  }

  /** The compressed encoding in hexadecimal. */
  @Override
  public String toString() {
    return HexFormat.of().formatHex(toCompressed());
  }
}
