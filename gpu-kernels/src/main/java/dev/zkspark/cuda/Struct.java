package dev.zkspark.cuda;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A kernel's parameter of a structure type, written field by field with C's alignment. */
final class Struct {
  private static final int MAX_BYTES = 256;

  private final ByteBuffer bytes = ByteBuffer.allocate(MAX_BYTES).order(ByteOrder.LITTLE_ENDIAN);

  Struct add(int... values) {
    for (int value : values) {
      bytes.putInt(value);
    }
    return this;
  }

  /** As a 32-bit field. */
  Struct add(boolean flag) {
    return add(flag ? 1 : 0);
  }

  Struct addLong(long value) {
    pad().bytes.putLong(value);
    return this;
  }

  Struct add(Address pointer) {
    return addLong(pointer.value());
  }

  /** To eight bytes, as at the end of an inner structure that holds a pointer. */
  Struct pad() {
    return bytes.position() % Long.BYTES == 0 ? this : add(0);
  }

  /** The driver reads as many of these as the parameter has. */
  byte[] bytes() {
    return bytes.array();
  }
}
