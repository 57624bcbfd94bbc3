package dev.zkspark.contract;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** Numbers as bytes. */
final class Bytes {
  private Bytes() {}

  static byte[] bigEndian(BigInteger value, int size) {
    if (value.signum() < 0 || value.bitLength() > Byte.SIZE * size) {
      throw new IllegalArgumentException(value + " does not fit " + size + " bytes");
    }
    byte[] minimal = value.toByteArray();
    int length = Math.min(size, minimal.length);
    byte[] bytes = new byte[size];
    System.arraycopy(minimal, minimal.length - length, bytes, size - length, length);
    return bytes;
  }

  static byte[] littleEndian(BigInteger value, int size) {
    return reversed(bigEndian(value, size));
  }

  static BigInteger readLittleEndian(byte[] bytes, int offset, int size) {
    return new BigInteger(1, reversed(Arrays.copyOfRange(bytes, offset, offset + size)));
  }

  static byte[] join(List<byte[]> parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    parts.forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  /** A copy in which the given bits of one byte are inverted. */
  static byte[] flip(byte[] bytes, int index, int bits) {
    byte[] copy = bytes.clone();
    copy[index] ^= (byte) bits;
    return copy;
  }

  private static byte[] reversed(byte[] bytes) {
    byte[] result = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      result[i] = bytes[bytes.length - 1 - i];
    }
    return result;
  }
}
