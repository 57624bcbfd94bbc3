package dev.zkspark.table.values;

import dev.zkspark.table.Key;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.Values;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/** Reads keys, making an object only where the key changes. */
public final class KeyDecoder {
  private final CharsetDecoder utf8 = StandardCharsets.UTF_8.newDecoder();
  private Key lastNumber = Key.of(0);
  private Key lastText = Key.of("");
  private byte[] lastBytes = new byte[0];

  public Key next(Field field, Values values) {
    values.next();
    if (field.kind() == Field.Kind.INTEGER) {
      long number = values.asLong(field.signed());
      if (number != lastNumber.number()) {
        lastNumber = Key.of(number, field.signed());
      }
      return lastNumber;
    }
    if (!isLastText(values)) {
      lastBytes = new byte[values.length()];
      values.buffer().get(values.offset(), lastBytes);
      try {
        lastText = Key.of(utf8.decode(ByteBuffer.wrap(lastBytes)).toString());
      } catch (CharacterCodingException e) {
        throw new BadValueException("the key is not UTF-8 text", null);
      }
    }
    return lastText;
  }

  private boolean isLastText(Values values) {
    if (values.length() != lastBytes.length) {
      return false;
    }
    for (int i = 0; i < lastBytes.length; i++) {
      if (values.byteAt(i) != lastBytes[i]) {
        return false;
      }
    }
    return true;
  }
}
