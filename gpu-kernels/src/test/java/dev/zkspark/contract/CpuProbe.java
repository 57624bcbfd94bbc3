package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.curve.Subgroup;
import dev.zkspark.field.BaseField;
import dev.zkspark.field.Field;
import dev.zkspark.field.FpEncoding;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The CPU's arithmetic. A test of an operation that the CPU has no use for is skipped. */
final class CpuProbe implements ArithmeticProbe {
  @Override
  public List<byte[]> field(FieldKind kind, FieldOp op, List<byte[]> rows) {
    if (kind == FieldKind.ofScalars(kind.curve())) {
      return rows.stream().map(row -> scalarOp(kind, op, row)).toList();
    }
    Field field = new GroupLaw(kind.group()).field();
    return rows.stream()
        .map(row -> coordinateOp(kind.curve().baseField(), field, op, row))
        .toList();
  }

  @Override
  public List<byte[]> curve(Group group, CurveOp op, List<byte[]> rows) {
    GroupLaw law = new GroupLaw(group);
    return rows.stream().map(row -> curveOp(law, op, row)).toList();
  }

  private static byte[] scalarOp(FieldKind kind, FieldOp op, byte[] row) {
    ScalarField field = kind.curve().scalars();
    Fr a = scalar(kind, row, 0);
    Fr b = scalar(kind, row, 1);
    Fr result =
        switch (op) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case NEGATE -> a.negate();
          case TWICE -> a.add(a);
          case THRICE -> a.multiply(field.of(3));
          case MULTIPLY -> a.multiply(b);
          case SQUARE -> a.multiply(a);
          case SUM_OF_PRODUCTS ->
              a.multiply(b).add(scalar(kind, row, 2).multiply(scalar(kind, row, 3)));
          case DIFFERENCE_OF_PRODUCTS ->
              a.multiply(b).subtract(scalar(kind, row, 2).multiply(scalar(kind, row, 3)));
          case FROM_MONTGOMERY -> fromMontgomery(a);
          case IS_ZERO -> a.isZero() ? field.one() : field.zero();
          case EQUALS -> a.equals(b) ? field.one() : field.zero();
          case IS_LARGER_HALF -> field.words().isLarger(words(a)) ? field.one() : field.zero();
          default -> abort("the CPU does not need " + op + " of scalars");
        };
    return Element.of(kind, new BigInteger(1, result.toBigEndian())).toLimbs();
  }

  /** Fr holds plain numbers, so the reference converts them on the way in and out. */
  private static Fr scalar(FieldKind kind, byte[] row, int operand) {
    BigInteger value = Element.fromLimbs(kind, row, operand * Fr.BYTES).c0();
    return new ModR(kind.curve()).fr(value);
  }

  private static long[] words(Fr scalar) {
    ByteBuffer bytes = ByteBuffer.wrap(scalar.toBigEndian());
    return new long[] {bytes.getLong(24), bytes.getLong(16), bytes.getLong(8), bytes.getLong(0)};
  }

  private static Fr fromMontgomery(Fr scalar) {
    long[] words = words(scalar);
    scalar.field().words().fromMontgomery(words);
    return scalar.field().fromWords(words);
  }

  private static byte[] coordinateOp(BaseField base, Field field, FieldOp op, byte[] row) {
    int degree = row.length / (4 * base.bytes());
    FpEncoding in = op == FieldOp.TO_MONTGOMERY ? FpEncoding.LITTLE_ENDIAN : FpEncoding.MONTGOMERY;
    FpEncoding out =
        op == FieldOp.FROM_MONTGOMERY ? FpEncoding.LITTLE_ENDIAN : FpEncoding.MONTGOMERY;
    long[][] operands = new long[4][field.limbs()];
    for (int i = 0; i < operands.length * degree; i++) {
      assertTrue(in.read(base, operands[i / degree], i % degree, row, i * base.bytes()));
    }
    applyInPlace(field, op, operands[0], operands[1], operands[2], operands[3]);
    byte[] result = new byte[degree * base.bytes()];
    for (int i = 0; i < degree; i++) {
      out.write(base, result, i * base.bytes(), operands[0], i);
    }
    return result;
  }

  private static void applyInPlace(
      Field field, FieldOp op, long[] a, long[] b, long[] c, long[] d) {
    switch (op) {
      case ADD -> field.add(a, a, b);
      case SUBTRACT -> field.subtract(a, a, b);
      case NEGATE -> field.negate(a, a);
      case TWICE -> field.add(a, a, a);
      case THRICE -> {
        field.add(b, a, a);
        field.add(a, a, b);
      }
      case MULTIPLY -> field.multiply(a, a, b);
      case SQUARE -> field.square(a, a);
      case SUM_OF_PRODUCTS, DIFFERENCE_OF_PRODUCTS -> {
        field.multiply(a, a, b);
        field.multiply(c, c, d);
        applyInPlace(
            field, op == FieldOp.SUM_OF_PRODUCTS ? FieldOp.ADD : FieldOp.SUBTRACT, a, c, b, d);
      }
      case POWER -> abort("the CPU raises only to the powers of INVERSE and SQUARE_ROOT");
      case INVERSE -> field.invert(a, a);
      case SQUARE_ROOT -> {
        if (!field.squareRoot(a, a)) {
          Arrays.fill(a, 0);
        }
      }
      case TO_MONTGOMERY, FROM_MONTGOMERY -> {
        // Reading or writing plain numbers is the conversion.
      }
      case IS_ZERO -> setTruth(field, a, Field.isZero(a));
      case EQUALS -> setTruth(field, a, Arrays.equals(a, b));
      case IS_LARGER_HALF -> setTruth(field, a, field.isLarger(a));
    }
  }

  private static void setTruth(Field field, long[] out, boolean holds) {
    Arrays.fill(out, 0);
    if (holds) {
      field.setOne(out);
    }
  }

  private static byte[] curveOp(GroupLaw law, CurveOp op, byte[] row) {
    int size = row.length / 2;
    Point p = Point.fromJacobianUnchecked(law.group(), ByteBuffer.wrap(row), 0);
    Point q = Point.fromJacobianUnchecked(law.group(), ByteBuffer.wrap(row), size);
    return switch (op) {
      case DOUBLE -> p.twice().toJacobian();
      case ADD -> p.add(q).toJacobian();
      case ADD_MIXED -> {
        // Only arithmetic gives a Jacobian whose Z is not 1: P is reached as (P - G) + G.
        Point generator = Point.generator(law.group());
        yield mixedSum(law, p.add(generator.negate()), generator, q);
      }
      case NEGATE -> p.negate().toJacobian();
      case TO_AFFINE -> mixedSum(law, p);
      case EQUALS -> truth(size, p.equals(q));
      case IS_ON_CURVE -> truth(size, p.isOnCurve());
      case IS_IN_SUBGROUP -> truth(size, new Subgroup(law).contains(p.toAffine()));
    };
  }

  private static byte[] mixedSum(GroupLaw law, Point... points) {
    Jacobian sum = new Jacobian(law.field());
    for (Point point : points) {
      law.add(sum, point.toAffine());
    }
    return Point.of(law, sum).toJacobian();
  }

  private static byte[] truth(int size, boolean holds) {
    return Bytes.flip(new byte[size], 0, holds ? 1 : 0);
  }
}
