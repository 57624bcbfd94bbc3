package dev.zkspark.formats.setup;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.vector.Fft;
import java.io.Serializable;
import java.util.Arrays;

/** One list of a setup as its file has it: compressed Zcash points, not yet checked. */
public final class SetupList implements Serializable {

  public static final PointLayout LAYOUT = PointLayout.COMPRESSED;

  public static final String G1_LAGRANGE = "g1_lagrange";
  public static final String G1_MONOMIAL = "g1_monomial";
  static final String G2_MONOMIAL = "g2_monomial";

  /** Turns the powers of tau into the Lagrange points. */
  public static final Fft TO_LAGRANGE =
      new Fft(
          Blobs.CURVE.defaultRoot(),
          true,
          Blobs.CURVE.scalars().one(),
          Order.NATURAL,
          Order.NATURAL);

  private static final long serialVersionUID = 1L;

  private final String name;
  private final Group group;
  private final byte[] bytes;

  SetupList(String name, Group group, byte[] bytes) {
    this.name = name;
    this.group = group;
    this.bytes = bytes;
  }

  /** The least k with 2^k at least {@code count}. */
  public static int logCeiling(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }

  SetupList named(String other) {
    return new SetupList(other, group, bytes);
  }

  /** The list's key in a JSON setup. */
  public String name() {
    return name;
  }

  public Group group() {
    return group;
  }

  /** The number of points. */
  public int size() {
    return bytes.length / LAYOUT.bytes(group);
  }

  /** A copy of one point's bytes. */
  public byte[] point(int index) {
    int width = LAYOUT.bytes(group);
    return Arrays.copyOfRange(bytes, index * width, (index + 1) * width);
  }
}
