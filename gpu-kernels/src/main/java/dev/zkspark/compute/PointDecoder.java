package dev.zkspark.compute;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.curve.StandardEncoding;
import dev.zkspark.curve.Subgroup;
import dev.zkspark.field.BaseField;
import dev.zkspark.field.FpEncoding;
import org.jspecify.annotations.Nullable;

/** Turns one encoded row into a point of the curve. Only {@link #checked} tests the subgroup. */
public final class PointDecoder {
  static final int ARKWORKS_LARGER_Y = 0x80;
  static final int ARKWORKS_INFINITY = 0x40;

  private static final PointLayout[] LAYOUTS = PointLayout.values();

  private final GroupLaw law;
  private final Group group;
  private final BaseField base;
  private final StandardEncoding standard;

  /** A copy of the row, from which flags can be cleared. */
  private final byte[] bytes;

  private int length;

  /** A decoder for the law's group, which serves one thread. */
  public PointDecoder(GroupLaw law) {
    this.law = law;
    group = law.group();
    base = group.curve().baseField();
    standard = group.curve().encoding();
    bytes = new byte[PointLayout.EIP2537.bytes(group)];
  }

  /**
   * Decodes one point, and checks that it lies in the group.
   *
   * @throws BadRowException for row 0, if the bytes are no such point
   */
  public static Point checked(Group group, PointLayout layout, byte[] bytes) {
    GroupLaw law = new GroupLaw(group);
    EncodedColumn<PointLayout> column = EncodedColumn.onHeap(1, layout.bytes(group));
    column.add(layout, bytes);
    Affine affine = new Affine(law.field());
    Fault fault = new PointDecoder(law).decode(column, 0, affine);
    if (fault != null) {
      throw new BadRowException(0, fault);
    }
    if (!new Subgroup(law).contains(affine)) {
      throw new BadRowException(0, Fault.NOT_IN_SUBGROUP);
    }
    Jacobian point = new Jacobian(law.field());
    law.set(point, affine);
    return Point.of(law, point);
  }

  /** Sets out to the row's point and returns null, or returns what is wrong with the row. */
  public @Nullable Fault decode(EncodedColumn<PointLayout> column, int row, Affine out) {
    PointLayout layout = LAYOUTS[column.tags().get(row)];
    length = layout.bytes(group);
    column.slots().get(row * column.slotBytes(), bytes, 0, length);
    return switch (layout) {
      case UNCOMPRESSED -> decodeUncompressed(out);
      case COMPRESSED -> decodeCompressed(out);
      case EIP2537 -> decodeFlagless(FpEncoding.BIG_ENDIAN, PointLayout.EIP2537_PADDING, out);
      case MONTGOMERY -> decodeFlagless(FpEncoding.MONTGOMERY, 0, out);
      case LITTLE_ENDIAN -> decodeFlagless(FpEncoding.LITTLE_ENDIAN, 0, out);
      case ARKWORKS_UNCOMPRESSED, ARKWORKS_COMPRESSED -> decodeArkworks(layout.isCompressed(), out);
    };
  }

  private @Nullable Fault decodeUncompressed(Affine out) {
    int flags = takeFlags(0, standard.flagMask);
    if (flags == standard.uncompressedInfinity && (flags != 0 || areZero(0, length))) {
      return infinity(out);
    }
    if (flags != 0) {
      return Fault.ILLEGAL_FLAGS;
    }
    if (!readHighestFirst(0, out.x) || !readHighestFirst(length / 2, out.y)) {
      return Fault.COORDINATE_OUT_OF_RANGE;
    }
    return law.satisfiesEquation(out) ? null : Fault.NOT_ON_CURVE;
  }

  private @Nullable Fault decodeCompressed(Affine out) {
    int flags = takeFlags(0, standard.flagMask);
    if (flags == standard.compressedInfinity) {
      return infinity(out);
    }
    if (flags != standard.smallerY && flags != standard.largerY) {
      return Fault.ILLEGAL_FLAGS;
    }
    if (!readHighestFirst(0, out.x)) {
      return Fault.COORDINATE_OUT_OF_RANGE;
    }
    return law.recoverY(out, flags == standard.largerY) ? null : Fault.NOT_ON_CURVE;
  }

  /** These layouts have all zero for infinity. */
  private @Nullable Fault decodeFlagless(FpEncoding encoding, int padding, Affine out) {
    for (int offset = 0; offset < length; offset += padding + base.bytes()) {
      if (!areZero(offset, padding)) {
        return Fault.PADDING_NOT_ZERO;
      }
    }
    if (!readLowestFirst(encoding, 0, padding, out.x)
        || !readLowestFirst(encoding, length / 2, padding, out.y)) {
      return Fault.COORDINATE_OUT_OF_RANGE;
    }
    return out.isInfinity() || law.satisfiesEquation(out) ? null : Fault.NOT_ON_CURVE;
  }

  private @Nullable Fault decodeArkworks(boolean compressed, Affine out) {
    int flags = takeFlags(length - 1, ARKWORKS_LARGER_Y | ARKWORKS_INFINITY);
    boolean larger = flags == ARKWORKS_LARGER_Y;
    if (flags == ARKWORKS_INFINITY) {
      if (!compressed) {
        takeFlags(length / 2, 1); // Older versions give infinity a y of 1.
      }
      return infinity(out);
    }
    if (flags != 0 && !larger) {
      return Fault.ILLEGAL_FLAGS;
    }
    if (!readLowestFirst(FpEncoding.LITTLE_ENDIAN, 0, 0, out.x)
        || !(compressed || readLowestFirst(FpEncoding.LITTLE_ENDIAN, length / 2, 0, out.y))) {
      return Fault.COORDINATE_OUT_OF_RANGE;
    }
    if (!(compressed ? law.recoverY(out, larger) : law.satisfiesEquation(out))) {
      return Fault.NOT_ON_CURVE;
    }
    return larger && !law.field().isLarger(out.y) ? Fault.ILLEGAL_FLAGS : null;
  }

  /** Clears some bits of one byte, and returns them. */
  private int takeFlags(int offset, int mask) {
    int flags = bytes[offset] & mask;
    bytes[offset] = (byte) (bytes[offset] & ~mask);
    return flags;
  }

  private @Nullable Fault infinity(Affine out) {
    out.setInfinity();
    return areZero(0, length) ? null : Fault.INFINITY_NOT_ZERO;
  }

  private boolean readHighestFirst(int offset, long[] out) {
    boolean inRange = true;
    for (int i = 0; i < group.degree(); i++) {
      int at = offset + (group.degree() - 1 - i) * base.bytes();
      inRange &= FpEncoding.BIG_ENDIAN.read(base, out, i, bytes, at);
    }
    return inRange;
  }

  private boolean readLowestFirst(FpEncoding encoding, int offset, int padding, long[] out) {
    boolean inRange = true;
    for (int i = 0; i < group.degree(); i++) {
      int at = offset + i * (padding + base.bytes()) + padding;
      inRange &= encoding.read(base, out, i, bytes, at);
    }
    return inRange;
  }

  private boolean areZero(int offset, int count) {
    for (int i = offset; i < offset + count; i++) {
      if (bytes[i] != 0) {
        return false;
      }
    }
    return true;
  }
}
