package dev.zkspark.table.values;

import static dev.zkspark.compute.ScalarLayout.BYTES;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.table.Columns;
import dev.zkspark.table.ScalarEncoding;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.Values;
import java.nio.ByteBuffer;

/** Stages scalars. Bytes and hex go as they are; numbers become big-endian residues. */
public final class ScalarDecoder {
  private static final String DECIMAL_HINT = "for decimal text, use --scalar-encoding decimal";

  /** So many decimal digits, and their power of ten, fit a digit of {@link Residue}. */
  private static final int DECIMAL_STEP = 1_000_000_000;

  private final ScalarEncoding chosen;
  private final Residue number;
  private final Text text = new Text();

  public ScalarDecoder(Columns.Scalars column) {
    this.chosen = column.encoding();
    this.number = new Residue(column.reduce());
  }

  public void decode(Source source, Values values, int count, EncodedColumn<ScalarLayout> target) {
    ScalarEncoding encoding = source.ours() ? ScalarEncoding.BE : chosen;
    Field field = source.field();
    boolean binary = field.kind() == Field.Kind.BINARY;
    boolean numeric =
        encoding == ScalarEncoding.DECIMAL || !(binary || field.kind() == Field.Kind.TEXT);
    ByteBuffer slots = target.slots();
    int stride = target.slotBytes();
    int at = target.size() * stride;

    if (binary && !numeric && field.width() == BYTES) {
      values.copyNext(slots, at, stride, count);
    } else {
      for (int i = 0; i < count; i++, at += stride) {
        values.next();
        if (numeric) {
          stageNumber(field, values, slots, at);
        } else if (binary && values.length() == BYTES) {
          refuseIfHex(values);
          values.copyTo(slots, at);
        } else {
          text.load(values);
          stageHex(encoding, binary, values.length(), slots, at);
        }
      }
    }
    target.added(numeric ? ScalarLayout.BIG_ENDIAN : layout(encoding), count);
  }

  /** Stages the hex or decimal text in part of {@code line}. */
  public void decode(byte[] line, int from, int to, EncodedColumn<ScalarLayout> target) {
    text.load(line, from, to);
    int at = target.size() * target.slotBytes();
    if (chosen == ScalarEncoding.DECIMAL) {
      number.put(target.slots(), at, loadDecimal());
    } else {
      stageHex(chosen, false, to - from, target.slots(), at);
    }
    target.added(layout(chosen), 1);
  }

  /** How scalars of this encoding are staged. */
  public static ScalarLayout layout(ScalarEncoding encoding) {
    return switch (encoding) {
      case BE, DECIMAL -> ScalarLayout.BIG_ENDIAN;
      case LE -> ScalarLayout.LITTLE_ENDIAN;
      case MONTGOMERY -> ScalarLayout.MONTGOMERY;
    };
  }

  /** Some writers store text as plain binary, and 0x with 30 digits is as long as a raw scalar. */
  private void refuseIfHex(Values values) {
    if (values.byteAt(0) == '0') {
      text.load(values);
      if (text.dropHexPrefix() && text.isHex()) {
        throw new BadValueException(
            "the scalar could be 32 raw bytes or hex text", "store text in a string column");
      }
    }
  }

  private void stageHex(
      ScalarEncoding encoding, boolean binary, int size, ByteBuffer slots, int at) {
    boolean prefixed = text.dropHexPrefix();
    boolean mayBeShort = prefixed && encoding == ScalarEncoding.BE;
    if (!text.isHex() || text.length() > 2 * BYTES || (text.length() < 2 * BYTES && !mayBeShort)) {
      throw notHex(binary, prefixed, size);
    }
    text.putHex(slots, at, BYTES);
  }

  private BadValueException notHex(boolean binary, boolean prefixed, int size) {
    String cause;
    if (text.isHex()) {
      cause = "the scalar is text of another length than 64 hex digits";
      if (text.length() < 2 * BYTES) {
        cause += ", and only a big-endian one with 0x may leave out leading zeros";
      }
    } else {
      cause = binary ? "the scalar has " + size + " bytes, not 32" : "the scalar is not hex text";
    }
    text.dropSign();
    return new BadValueException(cause, !prefixed && text.isDecimal() ? DECIMAL_HINT : null);
  }

  private void stageNumber(Field field, Values values, ByteBuffer slots, int at) {
    boolean negative =
        switch (field.kind()) {
          case INTEGER -> loadInteger(values.asLong(field.signed()), field.signed());
          case BIG_INTEGER -> loadTwosComplement(values);
          default -> {
            text.load(values);
            yield loadDecimal();
          }
        };
    number.put(slots, at, negative);
  }

  /** Each of these loads a number's magnitude, and says whether it is negative. */
  private boolean loadInteger(long value, boolean signed) {
    boolean negative = signed && value < 0;
    number.setUnsigned(negative ? -value : value);
    return negative;
  }

  private boolean loadTwosComplement(Values values) {
    if (values.length() == 0) {
      throw new BadValueException("the decimal has no bytes", null);
    }
    boolean negative = values.byteAt(0) < 0;
    int flip = negative ? 0xff : 0;
    number.setUnsigned(0);
    for (int i = 0; i < values.length(); i++) {
      number.append(1 << Byte.SIZE, Byte.toUnsignedInt(values.byteAt(i)) ^ flip);
    }
    number.append(1, negative ? 1 : 0);
    return negative;
  }

  private boolean loadDecimal() {
    boolean negative = text.dropSign();
    if (!text.isDecimal()) {
      throw new BadValueException(
          "the scalar is not an integer in decimal digits",
          "for bytes or hex text, use another --scalar-encoding");
    }
    number.setUnsigned(0);
    int scale = 1;
    int digits = 0;
    for (int i = 0; i < text.length(); i++) {
      scale *= 10;
      digits = digits * 10 + text.charAt(i) - '0';
      if (scale == DECIMAL_STEP || i == text.length() - 1) {
        number.append(scale, digits);
        scale = 1;
        digits = 0;
      }
    }
    return negative;
  }
}
