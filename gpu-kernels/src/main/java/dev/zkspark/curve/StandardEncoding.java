package dev.zkspark.curve;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.FpEncoding;

/**
 * How a curve's points are usually written: big-endian, x before y, the highest coefficient first,
 * with flags in the bits of the first byte that p leaves free. An uncompressed point other than
 * infinity has no flag.
 */
public enum StandardEncoding {
  /** The IETF's draft "Pairing-Friendly Curves", appendix C. */
  ZCASH(0xe0, 0x40, 0xc0, 0x80, 0xa0),
  /** gnark-crypto's, for curves with two free bits. Uncompressed, it is that of EIP-196 and 197. */
  GNARK(0xc0, 0, 0x40, 0x80, 0xc0);

  /** The bits of the first byte that hold flags. */
  public final int flagMask;

  /** The flags of uncompressed infinity, whose other bits are zero. */
  public final int uncompressedInfinity;

  /** The flags of compressed infinity, whose other bits are zero. */
  public final int compressedInfinity;

  /** The flags of a compressed point whose y is smaller than -y. */
  public final int smallerY;

  /** The flags of a compressed point whose y is larger than -y. */
  public final int largerY;

  StandardEncoding(
      int flagMask, int uncompressedInfinity, int compressedInfinity, int smallerY, int largerY) {
    this.flagMask = flagMask;
    this.uncompressedInfinity = uncompressedInfinity;
    this.compressedInfinity = compressedInfinity;
    this.smallerY = smallerY;
    this.largerY = largerY;
  }

  /** Writes x, then y. */
  public static void writeUncompressed(Group group, Affine point, byte[] out, int offset) {
    write(group, point.x, out, offset);
    write(group, point.y, out, offset + group.coordinateBytes());
    if (point.isInfinity()) {
      out[offset] = (byte) group.curve().encoding().uncompressedInfinity;
    }
  }

  /** Only x, and which of its two points is meant. */
  public static byte[] compressed(GroupLaw law, Affine point) {
    StandardEncoding encoding = law.group().curve().encoding();
    byte[] out = new byte[law.group().coordinateBytes()];
    write(law.group(), point.x, out, 0);
    int sign = law.field().isLarger(point.y) ? encoding.largerY : encoding.smallerY;
    out[0] = (byte) (out[0] | (point.isInfinity() ? encoding.compressedInfinity : sign));
    return out;
  }

  private static void write(Group group, long[] coordinate, byte[] out, int offset) {
    BaseField base = group.curve().baseField();
    for (int i = 0; i < group.degree(); i++) {
      int coefficient = group.degree() - 1 - i;
      FpEncoding.BIG_ENDIAN.write(base, out, offset + i * base.bytes(), coordinate, coefficient);
    }
  }
}
