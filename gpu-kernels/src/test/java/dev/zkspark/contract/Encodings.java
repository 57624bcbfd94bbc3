package dev.zkspark.contract;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The reference's encoders. */
final class Encodings {
  static final int PADDED_FP_BYTES = 64;

  private Encodings() {}

  /** Whose rules the flag bits of a layout follow. */
  enum Flags {
    NONE(0),
    /** In the first byte: 0x80 compressed, 0x40 infinity, 0x20 the larger y. */
    ZCASH(0xe0),
    /**
     * In the first byte: 0 uncompressed; else 0x40 infinity, 0x80 the smaller y, 0xc0 the larger.
     */
    GNARK(0xc0),
    /** In the last byte: 0x40 infinity, 0x80 the larger y. */
    ARKWORKS(0xc0);

    private final int mask;

    Flags(int mask) {
      this.mask = mask;
    }

    static Flags of(PointLayout layout, Group group) {
      return switch (layout) {
        case UNCOMPRESSED, COMPRESSED -> group.curve() == Curve.BN254 ? GNARK : ZCASH;
        case ARKWORKS_UNCOMPRESSED, ARKWORKS_COMPRESSED -> ARKWORKS;
        case EIP2537, MONTGOMERY, LITTLE_ENDIAN -> NONE;
      };
    }

    int mask() {
      return mask;
    }

    /** Which of {@code count} bytes, or numbers, holds the flags. */
    int place(int count) {
      return this == ARKWORKS ? count - 1 : 0;
    }

    /** A copy of an encoded point with other flags. */
    byte[] set(byte[] point, int flags) {
      int at = place(point.length);
      return Bytes.flip(point, at, (point[at] & mask) ^ flags);
    }
  }

  /** The layouts that the group's curve has. */
  static List<PointLayout> layouts(Group group) {
    return Stream.of(PointLayout.values())
        .filter(layout -> layout != PointLayout.EIP2537 || group.curve() == Curve.BLS12_381)
        .toList();
  }

  static PointLayout widest(Group group) {
    return layouts(group).contains(PointLayout.EIP2537)
        ? PointLayout.EIP2537
        : PointLayout.UNCOMPRESSED;
  }

  static boolean isCompressed(PointLayout layout) {
    return layout == PointLayout.COMPRESSED || layout == PointLayout.ARKWORKS_COMPRESSED;
  }

  /** The bytes that a back end must write. */
  static byte[] point(PointLayout layout, Affine point) {
    return withNumbers(layout, point, numbers(layout, point));
  }

  /** The numbers that a layout stores for a point, in their order. */
  static List<BigInteger> numbers(PointLayout layout, Affine point) {
    Element y =
        point.isInfinity() && isOldArkworks(layout, point)
            ? Element.of(point.y().kind(), 1)
            : point.y();
    Stream<Element> coordinates =
        isCompressed(layout) ? Stream.of(point.x()) : Stream.of(point.x(), y);
    return coordinates.flatMap(coordinate -> numbers(layout, coordinate).stream()).toList();
  }

  private static List<BigInteger> numbers(PointLayout layout, Element coordinate) {
    List<BigInteger> parts =
        new ArrayList<>(
            (layout == PointLayout.MONTGOMERY ? coordinate.timesRadix() : coordinate).parts());
    if (layout == PointLayout.UNCOMPRESSED || layout == PointLayout.COMPRESSED) {
      Collections.reverse(parts);
    }
    return parts;
  }

  /** Lays out any numbers, under the flags that {@code point} would have. */
  static byte[] withNumbers(PointLayout layout, Affine point, List<BigInteger> numbers) {
    int size = point.x().kind().partBytes();
    byte[] bytes =
        Bytes.join(numbers.stream().map(number -> number(layout, number, size)).toList());
    bytes[Flags.of(layout, point.group()).place(bytes.length)] |= (byte) flags(layout, point);
    return bytes;
  }

  private static int flags(PointLayout layout, Affine point) {
    int infinity = point.isInfinity() ? 0x40 : 0;
    boolean larger = point.y().isLargerHalf();
    return switch (Flags.of(layout, point.group())) {
      case NONE -> 0;
      case ZCASH -> isCompressed(layout) ? 0x80 | infinity | (larger ? 0x20 : 0) : infinity;
      case GNARK -> {
        int compressed = point.isInfinity() ? infinity : 0x80 | (larger ? 0x40 : 0);
        yield isCompressed(layout) ? compressed : 0;
      }
      case ARKWORKS -> larger && !isOldArkworks(layout, point) ? 0x80 : infinity;
    };
  }

  /**
   * Arkworks 0.3 gave an uncompressed point no sign, and infinity a y of one. No later version uses
   * this layout on BLS12-381.
   */
  private static boolean isOldArkworks(PointLayout layout, Affine point) {
    return layout == PointLayout.ARKWORKS_UNCOMPRESSED && point.group().curve() == Curve.BLS12_381;
  }

  private static byte[] number(PointLayout layout, BigInteger number, int size) {
    return switch (layout) {
      case UNCOMPRESSED, COMPRESSED -> Bytes.bigEndian(number, size);
      case EIP2537 -> Bytes.bigEndian(number, PADDED_FP_BYTES);
      case MONTGOMERY, LITTLE_ENDIAN, ARKWORKS_UNCOMPRESSED, ARKWORKS_COMPRESSED ->
          Bytes.littleEndian(number, size);
    };
  }

  static byte[] scalar(Curve curve, ScalarLayout layout, BigInteger value) {
    return layout == ScalarLayout.MONTGOMERY
        ? Element.of(FieldKind.ofScalars(curve), value).toLimbs()
        : storedScalar(layout, value);
  }

  /** Lays out any 256-bit number as it is, with no conversion. */
  static byte[] storedScalar(ScalarLayout layout, BigInteger number) {
    return layout == ScalarLayout.BIG_ENDIAN
        ? Bytes.bigEndian(number, ScalarLayout.BYTES)
        : Bytes.littleEndian(number, ScalarLayout.BYTES);
  }
}
