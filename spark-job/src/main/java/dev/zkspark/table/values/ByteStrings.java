package dev.zkspark.table.values;

import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.Values;
import java.nio.ByteBuffer;

/** Reads long values of a known size, which are stored as bytes or as hex text. */
public final class ByteStrings {
  private final Text text = new Text();

  /**
   * The bytes that {@code stored} stands for, which may be that very array.
   *
   * @throws BadValueException if they are not exactly {@code size}
   */
  public byte[] decode(Field field, byte[] stored, int size) {
    boolean binary = field.kind() == Field.Kind.BINARY;
    if (binary && stored.length == size) {
      return stored;
    }
    Values value = Values.repeating(stored);
    value.next();
    text.load(value);
    text.dropHexPrefix();
    boolean hex = text.isHex();
    if (binary && !(hex && text.length() == 2 * size)) {
      throw new BadValueException("it has " + stored.length + " bytes, not " + size, null);
    }
    if (!hex) {
      throw new BadValueException("it is not hex text", null);
    }
    if (text.length() != 2 * size) {
      throw new BadValueException("it has " + text.length() + " hex digits, not " + 2 * size, null);
    }
    byte[] bytes = new byte[size];
    text.putHex(ByteBuffer.wrap(bytes), 0, size);
    return bytes;
  }
}
