package dev.zkspark.cuda;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A session's pinned columns, which its task fills and the card reads. */
final class Staging {
  /** This many rows take a few megabytes: enough to copy at full speed, and quick to lock. */
  static final int MAX_ROWS = 1 << 15;

  private final ByteBuffer memory;
  private final int capacity;
  private final EncodedColumn<PointLayout> points;
  private final EncodedColumn<ScalarLayout> scalars;
  private final ByteBuffer keys;
  private final ByteBuffer positions;
  private int used;

  /** The columns hold no more than the {@code rows} that the card can take at once. */
  Staging(Workspace workspace, int rows, @Nullable PointSpec spec) {
    capacity = Math.min(rows, MAX_ROWS);
    int pointSlotBytes = spec == null ? 0 : spec.slotBytes();
    // Points come back through the same memory.
    int pointBytes = spec == null ? 0 : Math.max(pointSlotBytes, (int) Sizes.affine(spec.group()));
    memory =
        workspace.allocatePinned(
            capacity * (pointBytes + ScalarLayout.BYTES + 2 * Integer.BYTES + 2));
    ByteBuffer pointSlots = take(pointBytes);
    ByteBuffer scalarSlots = take(ScalarLayout.BYTES);
    keys = take(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    positions = take(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    points = new EncodedColumn<>(pointSlots, take(1), pointSlotBytes);
    scalars = new EncodedColumn<>(scalarSlots, take(1), ScalarLayout.BYTES);
  }

  EncodedColumn<PointLayout> points() {
    return points;
  }

  EncodedColumn<ScalarLayout> scalars() {
    return scalars;
  }

  ByteBuffer keys() {
    return keys;
  }

  ByteBuffer positions() {
    return positions;
  }

  /** Refuses numbers that would make a kernel reach outside an array, and gives the largest. */
  static int checkBelow(int limit, ByteBuffer numbers, int rows) {
    int largest = 0;
    for (int row = 0; row < rows; row++) {
      largest = Math.max(largest, Objects.checkIndex(numbers.getInt(row * Integer.BYTES), limit));
    }
    return largest;
  }

  private ByteBuffer take(int bytesInRow) {
    ByteBuffer column = memory.slice(used, capacity * bytesInRow);
    used += column.capacity();
    return column;
  }
}
