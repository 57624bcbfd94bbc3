package dev.zkspark.cpu;

import static dev.zkspark.curve.ZcashEncoding.COMPRESSED;
import static dev.zkspark.curve.ZcashEncoding.INFINITY;
import static dev.zkspark.curve.ZcashEncoding.LARGER_Y;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.field.FpEncoding;
import org.jspecify.annotations.Nullable;

/** Turns one encoded row into a point of the curve. It makes every check but the subgroup's. */
final class PointDecoder {
  private static final PointLayout[] LAYOUTS = PointLayout.values();
  private static final int FLAGS = COMPRESSED | INFINITY | LARGER_Y;
  static final int EIP2537_PADDING = 16;

  private final Curve curve;
  private final Group group;

  /** A copy of the row, from which flags can be cleared. */
  private final byte[] bytes;

  PointDecoder(Curve curve) {
    this.curve = curve;
    group = curve.group();
    bytes = new byte[PointLayout.EIP2537.bytes(group)];
  }

  /** Sets out to the row's point and returns null, or returns what is wrong with the row. */
  @Nullable Fault decode(EncodedColumn<PointLayout> column, int row, Affine out) {
    PointLayout layout = LAYOUTS[column.tags().get(row)];
    int length = layout.bytes(group);
    column.slots().get(row * column.slotBytes(), bytes, 0, length);
    return switch (layout) {
      case ZCASH_UNCOMPRESSED -> decodeZcash(length, 0, out);
      case ZCASH_COMPRESSED -> decodeZcash(length, COMPRESSED, out);
      case EIP2537 -> decodeFlagless(length, FpEncoding.BIG_ENDIAN, EIP2537_PADDING, out);
      case MONTGOMERY -> decodeFlagless(length, FpEncoding.MONTGOMERY, 0, out);
      case LITTLE_ENDIAN -> decodeFlagless(length, FpEncoding.LITTLE_ENDIAN, 0, out);
    };
  }

  private @Nullable Fault decodeZcash(int length, int compressionFlag, Affine out) {
    int flags = bytes[0] & FLAGS;
    bytes[0] = (byte) (bytes[0] & ~FLAGS);
    if (flags == (compressionFlag | INFINITY)) {
      out.setInfinity();
      return areZero(0, length) ? null : Fault.INFINITY_NOT_ZERO;
    }
    if (compressionFlag == 0) {
      return flags == 0 ? decodeZcashUncompressed(out) : Fault.ILLEGAL_FLAGS;
    }
    if ((flags & ~LARGER_Y) != COMPRESSED) {
      return Fault.ILLEGAL_FLAGS;
    }
    if (!readZcashCoordinate(0, out.x)) {
      return Fault.COORDINATE_OUT_OF_RANGE;
    }
    return curve.recoverY(out, (flags & LARGER_Y) != 0) ? null : Fault.NOT_ON_CURVE;
  }

  private @Nullable Fault decodeZcashUncompressed(Affine out) {
    if (!readZcashCoordinate(0, out.x) || !readZcashCoordinate(group.coordinateBytes(), out.y)) {
      return Fault.COORDINATE_OUT_OF_RANGE;
    }
    return curve.satisfiesEquation(out) ? null : Fault.NOT_ON_CURVE;
  }

  private boolean readZcashCoordinate(int offset, long[] out) {
    boolean inRange = true;
    for (int i = 0; i < group.degree(); i++) {
      int coefficient = group.degree() - 1 - i;
      inRange &= FpEncoding.BIG_ENDIAN.read(out, coefficient, bytes, offset + i * FpEncoding.BYTES);
    }
    return inRange;
  }

  /** These layouts have c0 before c1, and all zero for infinity. */
  private @Nullable Fault decodeFlagless(int length, FpEncoding encoding, int padding, Affine out) {
    int stride = padding + FpEncoding.BYTES;
    for (int offset = 0; offset < length; offset += stride) {
      if (!areZero(offset, padding)) {
        return Fault.PADDING_NOT_ZERO;
      }
    }
    for (int i = 0; i < group.degree(); i++) {
      int offset = i * stride + padding;
      if (!encoding.read(out.x, i, bytes, offset)
          || !encoding.read(out.y, i, bytes, length / 2 + offset)) {
        return Fault.COORDINATE_OUT_OF_RANGE;
      }
    }
    return out.isInfinity() || curve.satisfiesEquation(out) ? null : Fault.NOT_ON_CURVE;
  }

  private boolean areZero(int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] != 0) {
        return false;
      }
    }
    return true;
  }
}
