package dev.zkspark.cuda;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings staged rows to the card, and decodes and checks them there. Rows gather still encoded, so
 * that a copy never waits for a kernel.
 */
final class Intake {
  /** Enough rows to make the fixed costs of a chunk small. */
  static final int MAX_ROWS = 1 << 20;

  private static final long NO_FAULT = -1;

  /** What the rows have: a point if there is a spec for it, a scalar, or both. */
  record Columns(@Nullable PointSpec points, boolean hasScalars, boolean reduceScalars) {
    static Columns of(ColumnSpec only) {
      return only instanceof ScalarSpec scalars
          ? new Columns(null, true, scalars.reduce())
          : new Columns((PointSpec) only, false, false);
    }

    int pointSlotBytes() {
      return points == null ? 0 : points.slotBytes();
    }
  }

  /** The card's copy of an {@link EncodedColumn}. */
  private record Column(Address slots, Address layouts) {
    static Column allocate(Arena arena, int rows, int slotBytes) {
      return new Column(arena.take((long) rows * slotBytes), arena.take(rows));
    }
  }

  private final Workspace workspace;
  private final int capacity;
  private final Columns columns;
  private final @Nullable CudaSubgroupCheck subgroupCheck;
  private final Column points;
  private final Column scalars;
  private final Address firstFault;
  private int pending;

  /** The accumulator is asked for only if the subgroup check needs one. */
  Intake(
      Workspace workspace,
      Arena arena,
      int capacity,
      Columns columns,
      Supplier<Accumulator> accumulator) {
    this.workspace = workspace;
    this.capacity = capacity;
    this.columns = columns;
    PointSpec spec = columns.points();
    points = Column.allocate(arena, spec == null ? 0 : capacity, columns.pointSlotBytes());
    scalars = Column.allocate(arena, columns.hasScalars() ? capacity : 0, ScalarLayout.BYTES);
    firstFault = arena.take(Long.BYTES);
    subgroupCheck =
        spec != null && spec.needsSubgroupCheck()
            ? new CudaSubgroupCheck(workspace, arena, spec.group(), accumulator, capacity)
            : null;
  }

  /** Pinned columns that match these rows. */
  Staging newStaging() {
    return new Staging(workspace, capacity, columns.points());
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
    if (columns.points() != null) {
      send(staging.points(), rows, points);
    }
    if (columns.hasScalars()) {
      send(staging.scalars(), rows, scalars);
    }
    workspace.copy().await();
    pending += rows;
  }

  /**
   * Decodes the pending rows, and waits to learn whether they are all valid.
   *
   * @param rowsBefore the rows that a {@link BadRowException} should count before these
   * @param collect queues the work that must be done before the next rows arrive, given the place
   *     of the scalars, which are then plain integers
   */
  void decode(Address decodedPoints, long rowsBefore, Consumer<Address> collect) {
    Stream stream = workspace.compute();
    Card card = workspace.card();
    PointSpec spec = columns.points();
    int rows = pending;
    pending = 0;
    stream.fill(firstFault, Long.BYTES, (int) NO_FAULT);
    if (spec != null) {
      stream.launch(
          card.kernel(spec.group(), "decodePoints"),
          rows,
          rows,
          points.slots(),
          spec.slotBytes(),
          points.layouts(),
          decodedPoints,
          firstFault);
    }
    if (subgroupCheck != null) {
      subgroupCheck.check(decodedPoints, rows, firstFault);
    }
    if (columns.hasScalars()) {
      stream.launch(
          workspace.scalarKernel("decodeScalars"),
          rows,
          rows,
          scalars.slots(),
          scalars.layouts(),
          columns.reduceScalars(),
          firstFault);
    }
    collect.accept(scalars.slots());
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
}
