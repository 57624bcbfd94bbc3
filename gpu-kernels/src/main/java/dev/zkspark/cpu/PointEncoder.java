package dev.zkspark.cpu;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.ZcashEncoding;
import dev.zkspark.field.FpEncoding;

/** The reverse of {@link PointDecoder}. */
final class PointEncoder {
  private PointEncoder() {}

  static byte[] encode(Curve curve, Affine point, PointLayout layout) {
    Group group = curve.group();
    return switch (layout) {
      case ZCASH_UNCOMPRESSED -> {
        byte[] bytes = new byte[layout.bytes(group)];
        ZcashEncoding.writeUncompressed(group, point, bytes, 0);
        yield bytes;
      }
      case ZCASH_COMPRESSED -> ZcashEncoding.compressed(curve, point);
      case EIP2537 -> flagless(group, point, FpEncoding.BIG_ENDIAN, PointDecoder.EIP2537_PADDING);
      case MONTGOMERY -> flagless(group, point, FpEncoding.MONTGOMERY, 0);
      case LITTLE_ENDIAN -> flagless(group, point, FpEncoding.LITTLE_ENDIAN, 0);
    };
  }

  private static byte[] flagless(Group group, Affine point, FpEncoding encoding, int padding) {
    int stride = padding + FpEncoding.BYTES;
    byte[] bytes = new byte[2 * group.degree() * stride];
    for (int i = 0; i < group.degree(); i++) {
      encoding.write(bytes, i * stride + padding, point.x, i);
      encoding.write(bytes, (group.degree() + i) * stride + padding, point.y, i);
    }
    return bytes;
  }
}
