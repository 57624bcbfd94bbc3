package dev.zkspark.compute;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Point;
import dev.zkspark.curve.StandardEncoding;
import dev.zkspark.field.BaseField;
import dev.zkspark.field.FpEncoding;
import java.util.Arrays;

/** The reverse of {@link PointDecoder}. */
public final class PointEncoder {
  private PointEncoder() {}

  /** One point's bytes, at the cost of an inversion. */
  public static byte[] encode(Point point, PointLayout layout) {
    return encode(new GroupLaw(point.group()), point.toAffine(), layout);
  }

  /** The bytes of a point of the law's group. */
  public static byte[] encode(GroupLaw law, Affine point, PointLayout layout) {
    Group group = law.group();
    return switch (layout) {
      case UNCOMPRESSED -> {
        byte[] bytes = new byte[layout.bytes(group)];
        StandardEncoding.writeUncompressed(group, point, bytes, 0);
        yield bytes;
      }
      case COMPRESSED -> StandardEncoding.compressed(law, point);
      case EIP2537 -> flagless(group, point, FpEncoding.BIG_ENDIAN, PointLayout.EIP2537_PADDING);
      case MONTGOMERY -> flagless(group, point, FpEncoding.MONTGOMERY, 0);
      case LITTLE_ENDIAN -> flagless(group, point, FpEncoding.LITTLE_ENDIAN, 0);
      case ARKWORKS_UNCOMPRESSED, ARKWORKS_COMPRESSED -> arkworks(law, point, layout);
    };
  }

  private static byte[] flagless(Group group, Affine point, FpEncoding encoding, int padding) {
    BaseField base = group.curve().baseField();
    int stride = padding + base.bytes();
    byte[] bytes = new byte[2 * group.degree() * stride];
    for (int i = 0; i < group.degree(); i++) {
      encoding.write(base, bytes, i * stride + padding, point.x, i);
      encoding.write(base, bytes, (group.degree() + i) * stride + padding, point.y, i);
    }
    return bytes;
  }

  /** From version 0.4, arkworks writes BLS12-381 as Zcash does. So that curve gets 0.3's form. */
  private static byte[] arkworks(GroupLaw law, Affine point, PointLayout layout) {
    Group group = law.group();
    boolean oldForm = group.curve().encoding() == StandardEncoding.ZCASH && !layout.isCompressed();
    byte[] bytes =
        Arrays.copyOf(flagless(group, point, FpEncoding.LITTLE_ENDIAN, 0), layout.bytes(group));
    int last = bytes.length - 1;
    if (point.isInfinity()) {
      bytes[last] = PointDecoder.ARKWORKS_INFINITY;
      if (oldForm) {
        bytes[group.coordinateBytes()] = 1;
      }
    } else if (!oldForm && law.field().isLarger(point.y)) {
      bytes[last] = (byte) (bytes[last] | PointDecoder.ARKWORKS_LARGER_Y);
    }
    return bytes;
  }
}
