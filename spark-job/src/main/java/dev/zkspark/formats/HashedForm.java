package dev.zkspark.formats;

import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Point;
import dev.zkspark.curve.StandardEncoding;
import dev.zkspark.field.BaseField;
import dev.zkspark.field.FpEncoding;
import java.nio.ByteBuffer;

/**
 * The forms in which snarkjs hashes points. Each is one of the curve's {@link StandardEncoding}s,
 * with other flags in the first byte.
 */
public enum HashedForm {
  /** x and y. Infinity is all zero. */
  UNCOMPRESSED(PointLayout.UNCOMPRESSED, 0),
  /** As snarkjs hashed x and y up to version 0.6.11, of mid-2023. Infinity starts with 0x40. */
  OLD_UNCOMPRESSED(PointLayout.UNCOMPRESSED, 0x40),
  /** x alone, which starts with 0x80 if y is larger than -y. Infinity starts with 0x40. */
  COMPRESSED(PointLayout.COMPRESSED, 0x40);

  private static final int LARGER_Y = 0x80;

  private final PointLayout layout;
  private final int infinity;

  HashedForm(PointLayout layout, int infinity) {
    this.layout = layout;
    this.infinity = infinity;
  }

  /** The layout to ask of a back end, for {@link #convert}. */
  public PointLayout layout() {
    return layout;
  }

  /** One point in this form. */
  public byte[] of(Point point) {
    return convert(point.group(), ByteBuffer.wrap(PointEncoder.encode(point, layout))).array();
  }

  /**
   * Rewrites, in place, the points that remain in a buffer. They are in this form's {@link
   * #layout}, or for an uncompressed form in the other uncompressed form.
   *
   * @return the same buffer, at the same position
   */
  public ByteBuffer convert(Group group, ByteBuffer points) {
    StandardEncoding standard = group.curve().encoding();
    int width = layout.bytes(group);
    for (int at = points.position(); at < points.limit(); at += width) {
      int first = Byte.toUnsignedInt(points.get(at));
      int flags = first & standard.flagMask;
      if (layout.isCompressed() && flags != standard.compressedInfinity) {
        points.put(at, (byte) ((first ^ flags) | (flags == standard.largerY ? LARGER_Y : 0)));
      } else if (first == flags && areZero(points, at + 1, at + width)) {
        points.put(at, (byte) infinity);
      }
    }
    return points;
  }

  /**
   * Rewrites, in place, points as snarkjs's files hold them to {@link #UNCOMPRESSED}. It needs no
   * back end, and checks nothing: bytes that are no point give bytes that mean nothing.
   */
  public static void fromMontgomery(Group group, byte[] points) {
    BaseField base = group.curve().baseField();
    long[] coordinate = new GroupLaw(group).field().zero();
    int last = group.degree() - 1;
    for (int at = 0; at < points.length; at += group.coordinateBytes()) {
      for (int i = 0; i <= last; i++) {
        FpEncoding.MONTGOMERY.read(base, coordinate, i, points, at + i * base.bytes());
      }
      for (int i = 0; i <= last; i++) {
        FpEncoding.BIG_ENDIAN.write(base, points, at + (last - i) * base.bytes(), coordinate, i);
      }
    }
  }

  private static boolean areZero(ByteBuffer bytes, int from, int to) {
    int at = from;
    while (at < to && bytes.get(at) == 0) {
      at++;
    }
    return at == to;
  }
}
