package dev.zkspark.formats;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.StandardEncoding;
import java.io.Serializable;
import java.nio.ByteBuffer;

/** The type of a file's records, points or scalars, and the layout of their bytes. */
public sealed interface Encoding extends Serializable {
  /** What the records are. */
  ElementKind kind();

  /** The size of a record. */
  int bytes();

  /**
   * What a back end must know to stage the records. Points use the first argument, and scalars the
   * second.
   */
  ColumnSpec spec(boolean checkSubgroup, boolean reduceScalars);

  /** As {@link VectorSession#read(int)}, in this encoding. */
  ByteBuffer read(VectorSession session, int rows);

  /** The encoding of zkspark's tables. */
  static Encoding standard(ElementKind kind) {
    return kind instanceof ElementKind.Points points
        ? new Points(points.group(), PointLayout.UNCOMPRESSED)
        : new Scalars(kind.curve(), ScalarLayout.BIG_ENDIAN);
  }

  /**
   * Affine points.
   *
   * @param signBit whether points have the flags of a BN254 ceremony, in which 0x80 marks the
   *     larger y of a compressed point, 0x40 marks infinity, and nothing marks compression. Readers
   *     turn them into the layout's own.
   */
  record Points(Group group, PointLayout layout, boolean signBit) implements Encoding {
    /** Points with the layout's own flags. */
    public Points(Group group, PointLayout layout) {
      this(group, layout, false);
    }

    @Override
    public ElementKind kind() {
      return new ElementKind.Points(group);
    }

    @Override
    public int bytes() {
      return layout.bytes(group);
    }

    @Override
    public PointSpec spec(boolean checkSubgroup, boolean reduceScalars) {
      return new PointSpec(group, Math.max(bytes(), kind().bytes()), checkSubgroup);
    }

    @Override
    public ByteBuffer read(VectorSession session, int rows) {
      return session.read(rows, layout);
    }

    /** Uncompressed points from a back end, or a copy of them with this encoding's flags. */
    public ByteBuffer withOwnFlags(ByteBuffer points) {
      if (!signBit) {
        return points;
      }
      ByteBuffer copy = ByteBuffer.allocate(points.remaining()).put(points.duplicate()).flip();
      for (int at = 0; at < copy.limit(); at += bytes()) {
        if (isInfinity(copy, at)) {
          copy.put(at, (byte) 0x40);
        }
      }
      return copy;
    }

    /** Rewrites the flags of the record at {@code at}, which has a {@link #signBit}. */
    void standardizeFlags(ByteBuffer records, int at) {
      StandardEncoding standard = group.curve().encoding();
      int first = Byte.toUnsignedInt(records.get(at));
      if (layout == PointLayout.UNCOMPRESSED) {
        records.put(at, (byte) (first == 0x40 ? standard.uncompressedInfinity : first));
        return;
      }
      int flags =
          switch (first & standard.flagMask) {
            case 0x00 -> standard.smallerY;
            case 0x80 -> standard.largerY;
            case 0x40 -> standard.compressedInfinity;
            default -> 0; // Illegal before, and illegal in a compressed point afterwards.
          };
      records.put(at, (byte) (flags | (first & ~standard.flagMask)));
    }

    /**
     * Whether the record at {@code at} is infinity. It does not know arkworks's flags, since no
     * list that forbids infinity has that layout.
     */
    boolean isInfinity(ByteBuffer records, int at) {
      for (int i = bytes() - 1; i > 0; i--) {
        if (records.get(at + i) != 0) {
          return false;
        }
      }
      StandardEncoding standard = group.curve().encoding();
      return Byte.toUnsignedInt(records.get(at))
          == switch (layout) {
            case COMPRESSED -> standard.compressedInfinity;
            case UNCOMPRESSED -> standard.uncompressedInfinity;
            default -> 0;
          };
    }
  }

  /** Records that each hold one scalar. */
  record Scalars(Curve curve, ScalarLayout layout) implements Encoding {
    @Override
    public ElementKind kind() {
      return new ElementKind.Scalars(curve);
    }

    @Override
    public int bytes() {
      return ScalarLayout.BYTES;
    }

    @Override
    public ScalarSpec spec(boolean checkSubgroup, boolean reduceScalars) {
      return new ScalarSpec(curve, reduceScalars);
    }

    @Override
    public ByteBuffer read(VectorSession session, int rows) {
      return session.read(rows, layout);
    }
  }
}
