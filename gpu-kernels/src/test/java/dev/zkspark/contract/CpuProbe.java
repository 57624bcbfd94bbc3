package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.curve.Subgroup;
import dev.zkspark.field.Field;
import dev.zkspark.field.FpEncoding;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The CPU's arithmetic. A test of an operation that the CPU has no use for is skipped. */
final class CpuProbe implements ArithmeticProbe {
  @Override
  public List<byte[]> field(FieldKind kind, FieldOp op, List<byte[]> rows) {
    if (kind == FieldKind.FR) {
      return rows.stream().map(row -> scalarOp(op, row)).toList();
    }
    Field field = new Curve(kind == FieldKind.FP ? Group.G1 : Group.G2).field();
    return rows.stream().map(row -> coordinateOp(field, op, row)).toList();
  }

  @Override
  public List<byte[]> curve(Group group, CurveOp op, List<byte[]> rows) {
    Curve curve = new Curve(group);
    return rows.stream().map(row -> curveOp(curve, op, row)).toList();
  }

  private static byte[] scalarOp(FieldOp op, byte[] row) {
    Fr a = scalar(row, 0);
    Fr b = scalar(row, 1);
    Fr result =
        switch (op) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case NEGATE -> a.negate();
          case TWICE -> a.add(a);
          case THRICE -> a.multiply(Fr.of(3));
          case MULTIPLY -> a.multiply(b);
          case SQUARE -> a.multiply(a);
          case SUM_OF_PRODUCTS -> a.multiply(b).add(scalar(row, 2).multiply(scalar(row, 3)));
          case DIFFERENCE_OF_PRODUCTS ->
              a.multiply(b).subtract(scalar(row, 2).multiply(scalar(row, 3)));
          case FROM_MONTGOMERY -> fromMontgomery(a);
          case IS_ZERO -> a.equals(Fr.ZERO) ? Fr.ONE : Fr.ZERO;
          case EQUALS -> a.equals(b) ? Fr.ONE : Fr.ZERO;
          case IS_LARGER_HALF -> FrWords.isLarger(words(a)) ? Fr.ONE : Fr.ZERO;
          default -> abort("the CPU does not need " + op + " of scalars");
        };
    return Element.of(FieldKind.FR, new BigInteger(1, result.toBigEndian())).toLimbs();
  }

  /** Fr holds plain numbers, so the reference converts them on the way in and out. */
  private static Fr scalar(byte[] row, int operand) {
    BigInteger value = Element.fromLimbs(FieldKind.FR, row, operand * Fr.BYTES).c0();
    return Fr.fromBigEndianReduced(Bytes.bigEndian(value, Fr.BYTES));
  }

  private static long[] words(Fr scalar) {
    ByteBuffer bytes = ByteBuffer.wrap(scalar.toBigEndian());
    return new long[] {bytes.getLong(24), bytes.getLong(16), bytes.getLong(8), bytes.getLong(0)};
  }

  private static Fr fromMontgomery(Fr scalar) {
    long[] words = words(scalar);
    FrWords.fromMontgomery(words);
    return Fr.fromBigEndianReduced(
        ByteBuffer.allocate(Fr.BYTES)
            .putLong(words[3])
            .putLong(words[2])
            .putLong(words[1])
            .putLong(words[0])
            .array());
  }

  private static byte[] coordinateOp(Field field, FieldOp op, byte[] row) {
    int degree = row.length / (4 * FpEncoding.BYTES);
    FpEncoding in = op == FieldOp.TO_MONTGOMERY ? FpEncoding.LITTLE_ENDIAN : FpEncoding.MONTGOMERY;
    FpEncoding out =
        op == FieldOp.FROM_MONTGOMERY ? FpEncoding.LITTLE_ENDIAN : FpEncoding.MONTGOMERY;
    long[][] operands = new long[4][field.limbs()];
    for (int i = 0; i < operands.length * degree; i++) {
      assertTrue(in.read(operands[i / degree], i % degree, row, i * FpEncoding.BYTES));
    }
    applyInPlace(field, op, operands[0], operands[1], operands[2], operands[3]);
    byte[] result = new byte[degree * FpEncoding.BYTES];
    for (int i = 0; i < degree; i++) {
      out.write(result, i * FpEncoding.BYTES, operands[0], i);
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
      case IS_ZERO -> setTruth(a, Field.isZero(a));
      case EQUALS -> setTruth(a, Arrays.equals(a, b));
      case IS_LARGER_HALF -> setTruth(a, field.isLarger(a));
    }
  }

  private static void setTruth(long[] out, boolean holds) {
    Arrays.fill(out, 0);
    if (holds) {
      Field.setOne(out);
    }
  }

  private static byte[] curveOp(Curve curve, CurveOp op, byte[] row) {
    int size = row.length / 2;
    Point p = Point.fromJacobianUnchecked(curve.group(), ByteBuffer.wrap(row), 0);
    Point q = Point.fromJacobianUnchecked(curve.group(), ByteBuffer.wrap(row), size);
    return switch (op) {
      case DOUBLE -> p.twice().toJacobian();
      case ADD -> p.add(q).toJacobian();
      case ADD_MIXED -> {
        // Only arithmetic gives a Jacobian whose Z is not 1: P is reached as (P - G) + G.
        Point generator = Point.generator(curve.group());
        yield mixedSum(curve, p.add(generator.negate()), generator, q);
      }
      case NEGATE -> p.negate().toJacobian();
      case TO_AFFINE -> mixedSum(curve, p);
      case EQUALS -> truth(size, p.equals(q));
      case IS_ON_CURVE -> truth(size, p.isOnCurve());
      case IS_IN_SUBGROUP -> truth(size, new Subgroup(curve).contains(p.toAffine()));
    };
  }

  private static byte[] mixedSum(Curve curve, Point... points) {
    Jacobian sum = new Jacobian(curve.field());
    for (Point point : points) {
      curve.add(sum, point.toAffine());
    }
    return Point.of(curve, sum).toJacobian();
  }

  private static byte[] truth(int size, boolean holds) {
    return Bytes.flip(new byte[size], 0, holds ? 1 : 0);
  }
}
