package dev.zkspark.formats;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.FileInput;
import dev.zkspark.table.RowRange;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads the terms of an {@link R1cs.Piece}, in bounded memory: row by row, and in each row those of
 * A, B and C. A wire may come more than once in a row, and a value may be zero, or r or more.
 */
public final class TermCursor implements Terms {
  private static final int BUFFER_BYTES = 1 << 20;

  private final R1cs circuit;
  private final long endRow;
  private final long end;
  private final FileInput input;
  private final ByteBuffer buffer;

  /** The file offset of the buffer's first byte. */
  private long buffered;

  /** The file offset of the next unread byte. */
  private long offset;

  private long row;
  private int matrix = R1cs.C;
  private long leftInList;

  /** Where the current term is in the buffer. */
  private int term;

  TermCursor(R1cs circuit, RowRange rows, long start, long end) {
    this.circuit = circuit;
    this.row = rows.start() - 1;
    this.endRow = rows.end();
    this.offset = start;
    this.end = end;
    this.buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, end - start));
    buffer.order(ByteOrder.LITTLE_ENDIAN).limit(0);
    this.input = circuit.file().open();
  }

  @Override
  public boolean next() {
    while (leftInList == 0) {
      if (matrix == R1cs.C && row + 1 == endRow) {
        return false;
      }
      leftInList = startList();
    }
    leftInList--;
    term = take(R1cs.TERM_BYTES);
    if (wire() >= circuit.variables()) {
      throw damage("names wire %s, but there are %s".formatted(wire(), circuit.variables()));
    }
    return true;
  }

  @Override
  public int matrix() {
    return matrix;
  }

  @Override
  public long row() {
    return row;
  }

  @Override
  public long wire() {
    return Integer.toUnsignedLong(buffer.getInt(term));
  }

  @Override
  public void copyValue(ByteBuffer target, int index) {
    target.put(index, buffer.array(), term + Integer.BYTES, ScalarLayout.BYTES);
  }

  /** One of the value's four 64-bit words, lowest first. */
  public long valueWord(int word) {
    return buffer.getLong(term + Integer.BYTES + word * Long.BYTES);
  }

  @Override
  public void close() {
    input.close();
  }

  long offset() {
    return offset;
  }

  /** Passes over the next list, which is one matrix's part of a row, and counts its terms. */
  long skipList() {
    long terms = startList();
    offset += terms * R1cs.TERM_BYTES;
    return terms;
  }

  private long startList() {
    if (++matrix == R1cs.MATRICES) {
      matrix = R1cs.A;
      row++;
    }
    long terms = Integer.toUnsignedLong(buffer.getInt(take(Integer.BYTES)));
    requireMore(terms * R1cs.TERM_BYTES);
    return terms;
  }

  /** Consumes the next bytes, and returns where they are in the buffer. */
  private int take(int bytes) {
    if (offset + bytes > buffered + buffer.limit()) {
      Tasks.stopIfCancelled();
      requireMore(bytes);
      buffer.clear().limit((int) Math.min(buffer.capacity(), end - offset));
      circuit.file().fill(input, buffer, offset);
      buffered = offset;
    }
    offset += bytes;
    return (int) (offset - bytes - buffered);
  }

  private void requireMore(long bytes) {
    if (bytes > end - offset) {
      throw damage("runs past the end of its section");
    }
  }

  private BadInputException damage(String symptom) {
    return circuit
        .file()
        .refusal(
            "the file is damaged: constraint %s %s (near byte %s)".formatted(row, symptom, offset));
  }
}
