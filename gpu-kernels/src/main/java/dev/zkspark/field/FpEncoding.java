package dev.zkspark.field;

import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The ways to write one coefficient of a {@link Field}'s element as 48 bytes. */
public enum FpEncoding {
  BIG_ENDIAN(ByteOrder.BIG_ENDIAN, 0),
  LITTLE_ENDIAN(ByteOrder.LITTLE_ENDIAN, 0),
  /** Little-endian, times 2^384 modulo p: the form that the kernels and most libraries work in. */
  MONTGOMERY(ByteOrder.LITTLE_ENDIAN, 384);

  /** The size of a coefficient in every encoding. */
  public static final int BYTES = 48;

  private static final int LIMB_BYTES = FpLimbs.BITS / Byte.SIZE;

  private final boolean bigEndian;

  @SuppressWarnings("ImmutableEnumChecker") // Private, and never written.
  private final long[] readFactor;

  @SuppressWarnings("ImmutableEnumChecker")
  private final long[] writeFactor;

  FpEncoding(ByteOrder order, int scaleBits) {
    bigEndian = order.equals(ByteOrder.BIG_ENDIAN);
    readFactor = Field.constant(BigInteger.ONE.shiftLeft(FpLimbs.COUNT * FpLimbs.BITS - scaleBits));
    writeFactor = FpLimbs.of(BigInteger.ONE.shiftLeft(scaleBits).mod(FpLimbs.MODULUS));
  }

  /** Sets one coefficient of out. Returns false, leaving no element, for a number of p or more. */
  public boolean read(long[] out, int coefficient, byte[] source, int offset) {
    int at = coefficient * FpLimbs.COUNT;
    Arrays.fill(out, at, at + FpLimbs.COUNT, 0);
    for (int i = 0; i < BYTES; i++) {
      out[at + i / LIMB_BYTES] |= (source[offset + place(i)] & 0xffL) << shift(i);
    }
    if (!FpLimbs.isReduced(out, at)) {
      return false;
    }
    FpLimbs.multiply(out, at, out, at, readFactor, 0);
    return true;
  }

  /** Writes one coefficient of an element. */
  public void write(byte[] out, int offset, long[] element, int coefficient) {
    long[] number = new long[FpLimbs.COUNT];
    FpLimbs.multiply(number, 0, element, coefficient * FpLimbs.COUNT, writeFactor, 0);
    for (int i = 0; i < BYTES; i++) {
      out[offset + place(i)] = (byte) (number[i / LIMB_BYTES] >>> shift(i));
    }
  }

  private int place(int significance) {
    return bigEndian ? BYTES - 1 - significance : significance;
  }

  private static int shift(int significance) {
    return significance % LIMB_BYTES * Byte.SIZE;
  }
}
