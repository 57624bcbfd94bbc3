package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link FftSession} holds.
 *
 * @param points null for a session over scalars
 * @param reduceScalars whether a scalar of r or more is reduced, rather than refused
 * @param rows the number of its elements, from 1 to {@link #MAX_ROWS}
 */
public record FftSpec(@Nullable PointSpec points, boolean reduceScalars, int rows)
    implements Serializable {
  public static final int MAX_ROWS = 1 << 30;

  /** For tables, staging and checks, whatever the number of rows. */
  private static final long GPU_OVERHEAD_BYTES = 32 << 20;

  /** The most rows for which a session takes no more than {@code bytes} on a GPU; it may be 0. */
  public static long rowsWithin(@Nullable Group group, long bytes) {
    // Scalars go back and forth between two arrays; points need an affine one and two wider ones.
    long rowBytes =
        group == null ? 2 * ScalarLayout.BYTES : 8L * group.coordinateBytes() + ScalarLayout.BYTES;
    return Math.max(0, Math.min(MAX_ROWS, (bytes - GPU_OVERHEAD_BYTES) / rowBytes));
  }

  /** The size of the widest layout in which elements may be read. */
  public int widestRead() {
    return Math.max(elementBytes(), points == null ? 0 : points.slotBytes());
  }

  /** The size of an element that {@link FftSession#read(int)} gives. */
  public int elementBytes() {
    return points == null
        ? ScalarLayout.BYTES
        : PointLayout.ZCASH_UNCOMPRESSED.bytes(points.group());
  }
}
