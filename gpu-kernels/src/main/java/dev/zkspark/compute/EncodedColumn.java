package dev.zkspark.compute;

import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Rows of one column, still encoded, on their way to a back end. Each row has a slot of fixed
 * width, which its value fills from the start, and a tag that names its layout; so one batch may
 * mix layouts, and no object is made for a row.
 *
 * @param <L> {@link PointLayout} or {@link ScalarLayout}
 */
public final class EncodedColumn<L extends Enum<L>> {
  private static final long EVERY_BYTE = 0x0101010101010101L;

  private final ByteBuffer slots;
  private final ByteBuffer tags;
  private final int slotBytes;
  private int size;

  /** A column over memory that the back end chose, with one byte of {@code tags} for each row. */
  public EncodedColumn(ByteBuffer slots, ByteBuffer tags, int slotBytes) {
    Objects.checkFromIndexSize(0, tags.capacity() * slotBytes, slots.capacity());
    this.slots = slots;
    this.tags = tags;
    this.slotBytes = slotBytes;
  }

  /** A column on the Java heap. */
  public static <L extends Enum<L>> EncodedColumn<L> onHeap(int capacity, int slotBytes) {
    return new EncodedColumn<>(
        ByteBuffer.allocate(capacity * slotBytes), ByteBuffer.allocate(capacity), slotBytes);
  }

  /** The most rows that the column can hold. */
  public int capacity() {
    return tags.capacity();
  }

  /** The rows that the column holds. */
  public int size() {
    return size;
  }

  /** The distance between the starts of two rows. */
  public int slotBytes() {
    return slotBytes;
  }

  /** All slots, for absolute access only: row i starts at i times {@link #slotBytes}. */
  public ByteBuffer slots() {
    return slots;
  }

  /** For absolute access only: byte i is the ordinal of row i's layout. */
  public ByteBuffer tags() {
    return tags;
  }

  /** Appends one row. */
  public void add(L layout, byte[] value) {
    Objects.checkFromIndexSize(0, value.length, slotBytes);
    slots.put(size * slotBytes, value);
    added(layout, 1);
  }

  /** Appends {@code rows} rows that the caller has written to the slots after the last row. */
  public void added(L layout, int rows) {
    Objects.checkFromIndexSize(size, rows, capacity());
    byte tag = (byte) layout.ordinal();
    long eightTags = tag * EVERY_BYTE;
    int row = size;
    for (; row + Long.BYTES <= size + rows; row += Long.BYTES) {
      tags.putLong(row, eightTags);
    }
    for (; row < size + rows; row++) {
      tags.put(row, tag);
    }
    size += rows;
  }

  /** Keeps only the first {@code rows} rows. */
  public void truncate(int rows) {
    Objects.checkFromIndexSize(0, rows, size);
    size = rows;
  }

  /** Drops all rows. */
  public void clear() {
    size = 0;
  }
}
