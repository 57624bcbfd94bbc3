package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.FileInput;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Consecutive terms of the matrices A and B in a {@link Zkey}. They may come in any order. Each
 * value is stored times 2^512 modulo r: see {@link #factor}.
 *
 * @param offset of the section's first term, in bytes
 * @param range which of the section's terms these are
 */
public record Coefficients(InputFile file, long offset, RowRange range, long rows, long variables)
    implements Serializable {
  private static final int BUFFERED_TERMS = 1 << 13;

  /** All the terms of a key. */
  public static Coefficients of(Zkey key) {
    Container container = key.container();
    Container.Section section = container.section(Zkey.COEFFICIENTS);
    Container.Fields fields = container.fields(Zkey.COEFFICIENTS);
    long count = fields.count();
    container.requireEnd(section, fields.offset() + count * Zkey.COEFFICIENT_BYTES);
    return new Coefficients(
        container.file(), fields.offset(), new RowRange(0, count), key.domain(), key.variables());
  }

  /** What a stored value must be multiplied by. */
  public static Fr factor(Curve curve) {
    return curve.scalars().of(2).pow(2L * Fr.BYTES * Byte.SIZE).inverse();
  }

  /** Some of the same section's terms. */
  public Coefficients within(RowRange other) {
    return new Coefficients(file, offset, other, rows, variables);
  }

  /** Starts to read the terms, in the file's order. */
  public Terms open() {
    return new Cursor();
  }

  private final class Cursor implements Terms {
    private final FileInput input = file.open();
    private final ByteBuffer buffer =
        ByteBuffer.allocate(BUFFERED_TERMS * Zkey.COEFFICIENT_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .limit(0);
    private long term = range.start() - 1;

    /** Where the current term is in the buffer. */
    private int at;

    @Override
    public boolean next() {
      if (term + 1 == range.end()) {
        return false;
      }
      term++;
      at += Zkey.COEFFICIENT_BYTES;
      if (at >= buffer.limit()) {
        Tasks.stopIfCancelled();
        int count = (int) Math.min(BUFFERED_TERMS, range.end() - term);
        file.fill(
            input,
            buffer.clear().limit(count * Zkey.COEFFICIENT_BYTES),
            offset + term * Zkey.COEFFICIENT_BYTES);
        at = 0;
      }
      if (number(0) > R1cs.B || row() >= rows || wire() >= variables) {
        throw file.refusal(
            "the file is damaged: coefficient %s lies outside its two matrices of %s rows and %s variables"
                .formatted(term, rows, variables));
      }
      return true;
    }

    @Override
    public int matrix() {
      return (int) number(0);
    }

    @Override
    public long row() {
      return number(1);
    }

    @Override
    public long wire() {
      return number(2);
    }

    @Override
    public void copyValue(ByteBuffer target, int index) {
      target.put(index, buffer.array(), at + Zkey.COEFFICIENT_BYTES - Fr.BYTES, Fr.BYTES);
    }

    @Override
    public void close() {
      input.close();
    }

    private long number(int field) {
      return Integer.toUnsignedLong(buffer.getInt(at + field * Integer.BYTES));
    }
  }
}
