package dev.zkspark.curve;

import dev.zkspark.field.FpEncoding;

/**
 * Writes points as Zcash does (the IETF's draft "Pairing-Friendly Curves", appendix C): big-endian,
 * the highest coefficient first, with three flags in the first byte.
 */
public final class ZcashEncoding {
  public static final int COMPRESSED = 0x80;
  public static final int INFINITY = 0x40;
  public static final int LARGER_Y = 0x20;

  private ZcashEncoding() {}

  /** Writes x, then y. */
  public static void writeUncompressed(Group group, Affine point, byte[] out, int offset) {
    write(group, point.x, out, offset);
    write(group, point.y, out, offset + group.coordinateBytes());
    if (point.isInfinity()) {
      out[offset] = INFINITY;
    }
  }

  /** Only x, and which of its two points is meant. */
  public static byte[] compressed(Curve curve, Affine point) {
    byte[] out = new byte[curve.group().coordinateBytes()];
    write(curve.group(), point.x, out, 0);
    int sign = curve.field().isLarger(point.y) ? LARGER_Y : 0;
    out[0] = (byte) (out[0] | COMPRESSED | (point.isInfinity() ? INFINITY : sign));
    return out;
  }

  private static void write(Group group, long[] coordinate, byte[] out, int offset) {
    for (int i = 0; i < group.degree(); i++) {
      int coefficient = group.degree() - 1 - i;
      FpEncoding.BIG_ENDIAN.write(out, offset + i * FpEncoding.BYTES, coordinate, coefficient);
    }
  }
}
