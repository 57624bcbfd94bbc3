package dev.zkspark.table.frame;

import dev.zkspark.parquet.Values;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Gathers rows for a {@link RowBlock}. A column has a value in every row, or in none. */
public final class RowBlockBuilder {
  /** A full block's size: well below half a G1 collector region, so that it is not humongous. */
  private static final int FULL_BYTES = 1 << 18;

  private final ByteBuffer[] columns;
  private int rows;
  private int bytes;
  private boolean ended;

  RowBlockBuilder(int columnCount) {
    columns = new ByteBuffer[columnCount];
    Arrays.fill(columns, ByteBuffer.allocate(0));
  }

  /** Appends an integer. */
  public void put(int column, long value) {
    room(column, Long.BYTES).putLong(value);
  }

  /** Appends bytes. */
  public void put(int column, byte[] value) {
    room(column, value.length).put(value);
  }

  /** Appends the next {@code length} bytes of {@code source}. */
  void put(int column, ByteBuffer source, int length) {
    ByteBuffer target = room(column, length);
    source.get(target.array(), target.arrayOffset() + target.position(), length);
    target.position(target.position() + length);
  }

  /** Adds the producer's rows until the block is full or they end. */
  void fill(Producer<?> producer) {
    while (!ended && bytes < FULL_BYTES) {
      ended = !producer.addRow(this);
      rows += ended ? 0 : 1;
    }
  }

  int rows() {
    return rows;
  }

  /** One column's values where they lie, valid until this builder changes. */
  Values values(int column) {
    return Values.plain(columns[column].slice(0, columns[column].position()), 0);
  }

  void clear() {
    Arrays.stream(columns).forEach(ByteBuffer::clear);
    rows = 0;
    bytes = 0;
  }

  /** Returns the rows so far as a block, and empties this builder. */
  byte[] take() {
    ByteBuffer block =
        ByteBuffer.allocate((1 + columns.length) * Integer.BYTES + bytes).putInt(rows);
    for (ByteBuffer column : columns) {
      block.putInt(column.position()).put(column.flip());
    }
    clear();
    return block.array();
  }

  private ByteBuffer room(int column, int length) {
    int size = Integer.BYTES + length;
    ByteBuffer old = columns[column];
    if (old.remaining() < size) {
      columns[column] =
          ByteBuffer.allocate(2 * old.position() + size)
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(old.flip());
    }
    bytes += size;
    return columns[column].putInt(length);
  }
}
