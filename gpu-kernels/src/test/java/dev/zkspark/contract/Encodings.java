package dev.zkspark.contract;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The reference's encoders. */
final class Encodings {
  static final int COMPRESSED = 0x80;
  static final int INFINITY = 0x40;
  static final int LARGER_Y = 0x20;

  static final int FP_BYTES = 48;
  static final int PADDED_FP_BYTES = 64;

  private Encodings() {}

  static byte[] point(PointLayout layout, Affine point) {
    return withNumbers(layout, point, numbers(layout, point));
  }

  /** The numbers that a layout stores for a point, in their order. */
  static List<BigInteger> numbers(PointLayout layout, Affine point) {
    Stream<Element> coordinates =
        layout == PointLayout.ZCASH_COMPRESSED
            ? Stream.of(point.x())
            : Stream.of(point.x(), point.y());
    return coordinates.flatMap(coordinate -> numbers(layout, coordinate).stream()).toList();
  }

  private static List<BigInteger> numbers(PointLayout layout, Element coordinate) {
    List<BigInteger> parts =
        new ArrayList<>(
            (layout == PointLayout.MONTGOMERY ? coordinate.timesRadix() : coordinate).parts());
    if (isZcash(layout)) {
      Collections.reverse(parts);
    }
    return parts;
  }

  /** Lays out any numbers, under the flags that {@code point} would have. */
  static byte[] withNumbers(PointLayout layout, Affine point, List<BigInteger> numbers) {
    byte[] bytes = Bytes.join(numbers.stream().map(number -> number(layout, number)).toList());
    if (isZcash(layout) && point.isInfinity()) {
      bytes[0] |= INFINITY;
    }
    if (layout == PointLayout.ZCASH_COMPRESSED) {
      bytes[0] |= (byte) (point.y().isLargerHalf() ? COMPRESSED | LARGER_Y : COMPRESSED);
    }
    return bytes;
  }

  private static byte[] number(PointLayout layout, BigInteger number) {
    return switch (layout) {
      case ZCASH_UNCOMPRESSED, ZCASH_COMPRESSED -> Bytes.bigEndian(number, FP_BYTES);
      case EIP2537 -> Bytes.bigEndian(number, PADDED_FP_BYTES);
      case MONTGOMERY, LITTLE_ENDIAN -> Bytes.littleEndian(number, FP_BYTES);
    };
  }

  static boolean isZcash(PointLayout layout) {
    return layout == PointLayout.ZCASH_UNCOMPRESSED || layout == PointLayout.ZCASH_COMPRESSED;
  }

  static byte[] scalar(ScalarLayout layout, BigInteger value) {
    return layout == ScalarLayout.MONTGOMERY
        ? Element.of(FieldKind.FR, value).toLimbs()
        : storedScalar(layout, value);
  }

  /** Lays out any 256-bit number as it is, with no conversion. */
  static byte[] storedScalar(ScalarLayout layout, BigInteger number) {
    return layout == ScalarLayout.BIG_ENDIAN
        ? Bytes.bigEndian(number, ScalarLayout.BYTES)
        : Bytes.littleEndian(number, ScalarLayout.BYTES);
  }
}
