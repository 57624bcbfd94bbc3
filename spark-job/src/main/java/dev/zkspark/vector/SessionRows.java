package dev.zkspark.vector;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowCursor;
import java.nio.ByteBuffer;

/**
 * Moves rows into and out of a vector session's input, whether it holds scalars or points. Incoming
 * rows are submitted when the staging column is full, or on {@link #flush}.
 */
public final class SessionRows {
  private final VectorSession session;
  private final boolean holdsPoints;
  private final PointLayout layout;
  private final int width;

  /** A view of {@code session} in the encodings of zkspark's tables. */
  public SessionRows(VectorSession session) {
    this(session, PointLayout.UNCOMPRESSED);
  }

  private SessionRows(VectorSession session, PointLayout layout) {
    this.session = session;
    this.layout = layout;
    ElementKind kind = session.input().kind();
    this.holdsPoints = kind instanceof ElementKind.Points;
    this.width =
        kind instanceof ElementKind.Points points ? layout.bytes(points.group()) : kind.bytes();
  }

  /** Checks the cursor's next points in a new session, and returns them uncompressed. */
  public static byte[] checkedPoints(
      Backend backend, PointSpec points, RowCursor cursor, int rows, TaskClock clock) {

    try (VectorSession session = backend.openVectors(VectorSpec.of(points, Math.max(1, rows)))) {
      SessionRows sessionRows = new SessionRows(session);
      sessionRows.load(cursor, rows, Positions.from(0), clock);
      sessionRows.flush();
      byte[] all = session.pointVector(VectorSpec.INPUT).readFirst(rows, sessionRows.layout);
      clock.didCompute();
      return all;
    }
  }

  /** A view of the same session that reads and puts points in the layout {@code other}. */
  public SessionRows in(PointLayout other) {
    return new SessionRows(session, other);
  }

  /** The size of an element, as {@link #read} gives it and {@link #put} takes it. */
  public int width() {
    return width;
  }

  /** The most rows for one {@link #read}. */
  public int capacity() {
    return column().capacity();
  }

  /** Stages the cursor's next {@code rows} rows for the given positions. */
  public void load(RowCursor cursor, int rows, Positions positions, TaskClock clock) {
    for (int done = 0; done < rows; ) {
      int count = reserve(positions, done, rows - done);
      if (holdsPoints) {
        cursor.readPoints(session.points(), count);
      } else {
        cursor.readScalars(session.scalars(), count);
      }
      done += count;
      clock.didRead();
      submitIfFull();
      clock.didCompute();
    }
  }

  /** Stages the rows that remain in {@code source}, without moving that buffer's position. */
  public void put(ByteBuffer source, Positions positions) {
    int rows = source.remaining() / width;
    for (int done = 0; done < rows; ) {
      int count = reserve(positions, done, rows - done);
      copyToSlots(source, source.position() + done * width, count);
      if (holdsPoints) {
        session.points().added(layout, count);
      } else {
        session.scalars().added(ScalarLayout.BIG_ENDIAN, count);
      }
      done += count;
      submitIfFull();
    }
  }

  /** Submits what is staged, and waits until the back end has checked all rows so far. */
  public void flush() {
    if (column().size() > 0) {
      session.submit();
    }
    read(Positions.from(0), 1);
  }

  /** Reads the rows at {@code positions}, into a buffer that is valid until the next call. */
  public ByteBuffer read(Positions positions, int rows) {
    Tasks.stopIfCancelled();
    positions.fill(session.positions(), 0, 0, rows);
    ByteBuffer bytes = holdsPoints ? session.read(rows, layout) : session.read(rows);
    return bytes.slice(0, rows * width);
  }

  /** Sets the positions of as many of {@code wanted} rows as fit, and returns how many. */
  private int reserve(Positions positions, int done, int wanted) {
    EncodedColumn<?> column = column();
    int count = Math.min(wanted, column.capacity() - column.size());
    positions.fill(session.positions(), column.size(), done, count);
    return count;
  }

  private void copyToSlots(ByteBuffer source, int offset, int rows) {
    EncodedColumn<?> column = column();
    int slot = column.slotBytes();
    if (slot == width) {
      column.slots().put(column.size() * slot, source, offset, rows * width);
      return;
    }
    for (int row = 0; row < rows; row++) {
      column.slots().put((column.size() + row) * slot, source, offset + row * width, width);
    }
  }

  private void submitIfFull() {
    if (column().size() == capacity()) {
      Tasks.stopIfCancelled();
      session.submit();
    }
  }

  private EncodedColumn<?> column() {
    return holdsPoints ? session.points() : session.scalars();
  }
}
