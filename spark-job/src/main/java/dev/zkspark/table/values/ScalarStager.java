package dev.zkspark.table.values;

import static dev.zkspark.compute.ScalarLayout.BYTES;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Values;
import dev.zkspark.table.Columns;
import dev.zkspark.table.ScalarEncoding;
import java.nio.ByteBuffer;

/** Copies scalars to a staging column: bytes and hex as they are, numbers as big-endian mod r. */
public final class ScalarStager {
  private static final String DECIMAL_HINT = "for decimal text, use --scalar-encoding decimal";

  /** Decimal text is read nine digits at a time, since {@link Residue#append} takes up to 2^30. */
  private static final int DECIMAL_STEP = 1_000_000_000;

  private final ScalarEncoding chosen;
  private final Residue number;
  private final Text text = new Text();

  public ScalarStager(Columns.Scalars wanted) {
    this.chosen = wanted.encoding();
    this.number = new Residue(wanted.curve(), wanted.reduce());
  }

  public void decode(
      StoredColumn stored, Values values, int count, EncodedColumn<ScalarLayout> target) {
    ScalarEncoding encoding = stored.ours() ? ScalarEncoding.BE : chosen;
    ParquetColumn column = stored.column();
    boolean binary = column.kind() == ParquetColumn.Kind.BINARY;
    boolean numeric =
        encoding == ScalarEncoding.DECIMAL || !(binary || column.kind() == ParquetColumn.Kind.TEXT);
    ByteBuffer slots = target.slots();
    int stride = target.slotBytes();
    int at = target.size() * stride;

    if (binary && !numeric && column.width() == BYTES) {
      values.copyNext(slots, at, stride, count);
    } else {
      for (int i = 0; i < count; i++, at += stride) {
        values.next();
        if (numeric) {
          stageNumber(column, values, slots, at);
        } else if (values.length() == BYTES && RawBytes.holds(column, values)) {
          stageRaw(binary, values, slots, at);
        } else {
          text.load(values);
          if (!stageHex(encoding, slots, at)) {
            throw unreadable(column, values);
          }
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
    } else if (!stageHex(chosen, target.slots(), at)) {
      text.load(line, from, to);
      throw notHex();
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

  /** Refuses binary that is 0x and 30 hex digits: some writers store text as plain binary. */
  private void stageRaw(boolean binary, Values values, ByteBuffer slots, int at) {
    if (binary && values.byteAt(0) == '0') {
      text.load(values);
      if (text.dropHexPrefix() && text.isHex()) {
        throw new BadValueException(
            "the scalar could be 32 raw bytes or hex text", "store text in a string column");
      }
    }
    values.copyTo(slots, at);
  }

  /** Stages the loaded text, or returns false if that is not the hex of a scalar. */
  private boolean stageHex(ScalarEncoding encoding, ByteBuffer slots, int at) {
    boolean mayBeShort = text.dropHexPrefix() && encoding == ScalarEncoding.BE;
    if (!text.isHex() || text.length() > 2 * BYTES || (text.length() < 2 * BYTES && !mayBeShort)) {
      return false;
    }
    text.putHex(slots, at, BYTES);
    return true;
  }

  /** The error for a value that is neither a scalar's bytes nor their hex. */
  private BadValueException unreadable(ParquetColumn column, Values values) {
    boolean raw = RawBytes.holds(column, values) && !text.isHex();
    text.load(values);
    BadValueException asText = notHex();
    if (raw && asText.hint() == null) {
      return values.length() == WideIntegers.BYTES
          ? wideInteger("the scalar has 16 bytes, not 32")
          : new BadValueException("the scalar has " + values.length() + " bytes, not 32", null);
    }
    if (values.length() == BYTES) {
      String hint = asText.hint() == null ? RawBytes.HINT : asText.hint() + "; " + RawBytes.HINT;
      return new BadValueException(asText.reason(), hint);
    }
    return asText;
  }

  private static BadValueException wideInteger(String symptom) {
    return new BadValueException(
        symptom + WideIntegers.DOUBT, WideIntegers.CAST + ", and use --scalar-encoding decimal");
  }

  /** The error for loaded text that is not a scalar's hex. Any 0x must not have been dropped. */
  private BadValueException notHex() {
    boolean prefixed = text.dropHexPrefix();
    String cause = "the scalar is not hex text";
    if (text.isHex()) {
      cause = "the scalar is text of another length than 64 hex digits";
      if (text.length() < 2 * BYTES) {
        cause += ", and only a big-endian one with 0x may leave out leading zeros";
      }
    }
    text.dropSign();
    return new BadValueException(cause, !prefixed && text.isDecimal() ? DECIMAL_HINT : null);
  }

  private void stageNumber(ParquetColumn column, Values values, ByteBuffer slots, int at) {
    boolean negative =
        switch (column.kind()) {
          case INTEGER -> loadInteger(values.asLong(column.signed()), column.signed());
          case BIG_INTEGER -> loadTwosComplement(values);
          default -> loadDecimal(column, values);
        };
    number.put(slots, at, negative);
  }

  /** Like every load method, puts the magnitude in {@link #number} and returns true if negative. */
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

  private boolean loadDecimal(ParquetColumn column, Values values) {
    text.load(values);
    try {
      return loadDecimal();
    } catch (BadValueException e) {
      boolean wide = values.length() == WideIntegers.BYTES && RawBytes.holds(column, values);
      throw wide ? wideInteger("the scalar is 16 bytes, and not decimal digits") : e;
    }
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
