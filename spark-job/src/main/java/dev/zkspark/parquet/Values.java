package dev.zkspark.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Consecutive values of one page, none of them null. After {@link #next}, the value is the {@link
 * #length} bytes at {@link #offset} in {@link #buffer}, until the next call. Integers are their
 * little-endian bytes, so that every encoding serves every type.
 */
public abstract class Values {
  static final String ENDS_EARLY = "a page ends before its last value";

  ByteBuffer buffer;
  int offset;
  int length;
  int taken;

  Values(ByteBuffer buffer) {
    this.buffer = buffer;
  }

  /** An endless sequence of {@code value}. */
  public static Values repeating(byte[] value) {
    return new Values(ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN)) {
      @Override
      void locateNext() {
        length = value.length;
      }
    };
  }

  /**
   * Decodes PLAIN values: each is {@code width} bytes long, or if that is 0, follows its length in
   * four little-endian bytes.
   */
  public static Values plain(ByteBuffer values, int width) {
    return new PlainValues(values.order(ByteOrder.LITTLE_ENDIAN), width);
  }

  abstract void locateNext();

  /** Moves to the next value. */
  public final void next() {
    taken++;
    locateNext();
  }

  /** How many values have been started, so that a caller can tell which one it failed on. */
  public final int taken() {
    return taken;
  }

  /** The buffer that holds the current value. Read it by absolute index only. */
  public final ByteBuffer buffer() {
    return buffer;
  }

  /** Where the current value starts in {@link #buffer}. */
  public final int offset() {
    return offset;
  }

  /** The current value's size in bytes. */
  public final int length() {
    return length;
  }

  /** Byte {@code index} of the value. */
  public final byte byteAt(int index) {
    return buffer.get(offset + index);
  }

  /** The value of an integer column. An unsigned one of 2^63 or more comes out negative. */
  public final long asLong(boolean signed) {
    if (length == Long.BYTES) {
      return buffer.getLong(offset);
    }
    int value = buffer.getInt(offset);
    return signed ? value : Integer.toUnsignedLong(value);
  }

  /** A copy of the current value. */
  public final byte[] toBytes() {
    byte[] copy = new byte[length()];
    buffer().get(offset(), copy);
    return copy;
  }

  /** Copies the value to {@code target}, at the absolute place {@code at}. */
  public final void copyTo(ByteBuffer target, int at) {
    target.put(at, buffer, offset, length);
  }

  /** Copies the next {@code count} values of a fixed-length column, {@code stride} bytes apart. */
  public void copyNext(ByteBuffer target, int at, int stride, int count) {
    for (int i = 0; i < count; i++) {
      next();
      copyTo(target, at + i * stride);
    }
  }
}
