package dev.zkspark.cuda;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings staged rows to the card, and decodes and checks them there. Rows gather still encoded, so
 * that a copy never waits for a kernel.
 */
final class Intake {
  /** Enough rows to make the fixed costs of a chunk small. */
  static final int MAX_ROWS = 1 << 20;

  private static final long NO_FAULT = -1;

  /** The card's copy of an {@link EncodedColumn}. */
  private record Column(Address slots, Address layouts) {
    static Column allocate(Arena arena, int rows, int slotBytes) {
      return new Column(arena.take((long) rows * slotBytes), arena.take(rows));
    }
  }

  private final Workspace workspace;
  private final int capacity;
  private final @Nullable PointSpec pointSpec;
  private final @Nullable SubgroupCheck subgroupCheck;
  private final Column points;
  private final Column scalars;
  private final Address firstFault;
  private int pending;

  /** Takes points if there is a spec for them, and scalars if {@code hasScalars}. */
  Intake(
      Workspace workspace,
      Arena arena,
      int capacity,
      @Nullable PointSpec pointSpec,
      boolean hasScalars,
      Accumulator accumulator) {
    this.workspace = workspace;
    this.capacity = capacity;
    this.pointSpec = pointSpec;
    points = Column.allocate(arena, pointSpec == null ? 0 : capacity, slotBytes());
    scalars = Column.allocate(arena, hasScalars ? capacity : 0, ScalarLayout.BYTES);
    firstFault = arena.take(Long.BYTES);
    subgroupCheck =
        pointSpec != null && pointSpec.checkSubgroup()
            ? new SubgroupCheck(workspace, arena, pointSpec.group(), accumulator, capacity)
            : null;
  }

  /** Pinned columns to match. */
  Staging newStaging() {
    return new Staging(workspace, capacity, slotBytes());
  }

  /** The rows received and not yet decoded. */
  int pending() {
    return pending;
  }

  boolean hasRoomFor(int rows) {
    return pending + rows <= capacity;
  }

  /** Forgets the pending rows. */
  void discard() {
    pending = 0;
  }

  /** Copies the staged rows and empties the columns. It waits for all earlier copies too. */
  void receive(Staging staging, int rows) {
    Objects.checkFromIndexSize(pending, rows, capacity);
    if (pointSpec != null) {
      send(staging.points(), rows, points);
    }
    if (staging.scalars().size() > 0) {
      send(staging.scalars(), rows, scalars);
    }
    workspace.copy().await();
    pending += rows;
  }

  /**
   * Decodes the pending rows, and waits to learn whether they are all valid.
   *
   * @param digits where the scalars go, or {@link Digits#NONE} if there are none
   * @param rowsBefore the rows that a {@link BadRowException} should count before these
   */
  void decode(Address decodedPoints, Digits digits, boolean reduceScalars, long rowsBefore) {
    Stream stream = workspace.compute();
    Card card = workspace.card();
    int rows = pending;
    pending = 0;
    stream.fill(firstFault, Long.BYTES, (int) NO_FAULT);
    if (pointSpec != null) {
      stream.launch(
          card.kernel(pointSpec.group(), "decodePoints"),
          rows,
          rows,
          points.slots(),
          slotBytes(),
          points.layouts(),
          decodedPoints,
          firstFault);
    }
    if (subgroupCheck != null) {
      subgroupCheck.check(decodedPoints, rows, firstFault);
    }
    if (!digits.equals(Digits.NONE)) {
      stream.launch(
          card.kernel("decodeScalars"),
          rows,
          rows,
          scalars.slots(),
          scalars.layouts(),
          reduceScalars,
          digits.words(),
          digits.stride(),
          firstFault);
    }
    throwFirstFault(rowsBefore);
  }

  private void throwFirstFault(long rowsBefore) {
    ByteBuffer report = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    workspace.compute().download(firstFault, report.array());
    long packed = report.getLong(0);
    if (packed != NO_FAULT) {
      throw new BadRowException(rowsBefore + (packed >>> Byte.SIZE), Fault.values()[report.get(0)]);
    }
  }

  private void send(EncodedColumn<?> column, int rows, Column target) {
    if (column.size() != rows) {
      throw new IllegalStateException("the staged columns differ in length");
    }
    long slotBytes = column.slotBytes();
    workspace
        .copy()
        .upload(column.slots(), rows * slotBytes, target.slots().plus(pending * slotBytes));
    workspace.copy().upload(column.tags(), rows, target.layouts().plus(pending));
    column.clear();
  }

  private int slotBytes() {
    return pointSpec == null ? 0 : pointSpec.slotBytes();
  }
}
