package dev.zkspark.field;

import java.util.Arrays;

/** The ways to write one coefficient of a {@link Field}'s element, in {@link BaseField#bytes}. */
public enum FpEncoding {
  BIG_ENDIAN,
  LITTLE_ENDIAN,
  /**
   * Little-endian, times 256^bytes modulo p: the form that the kernels and most libraries work in.
   */
  MONTGOMERY;

  private static final int LIMB_BYTES = BaseField.BITS / Byte.SIZE;

  /** Sets one coefficient of out. Returns false, leaving no element, for a number of p or more. */
  public boolean read(BaseField base, long[] out, int coefficient, byte[] source, int offset) {
    int at = coefficient * base.limbs();
    int bytes = base.bytes();
    Arrays.fill(out, at, at + base.limbs(), 0);
    for (int i = 0; i < bytes; i++) {
      out[at + i / LIMB_BYTES] |= (source[offset + place(i, bytes)] & 0xffL) << shift(i);
    }
    if (!base.isBelow(out, at, base.p)) {
      return false;
    }
    base.multiply(out, at, out, at, base.readFactor(this), 0);
    return true;
  }

  /** Writes one coefficient of an element. */
  public void write(BaseField base, byte[] out, int offset, long[] element, int coefficient) {
    long[] number = new long[base.limbs()];
    base.multiply(number, 0, element, coefficient * base.limbs(), base.writeFactor(this), 0);
    int bytes = base.bytes();
    for (int i = 0; i < bytes; i++) {
      out[offset + place(i, bytes)] = (byte) (number[i / LIMB_BYTES] >>> shift(i));
    }
  }

  private int place(int significance, int bytes) {
    return this == BIG_ENDIAN ? bytes - 1 - significance : significance;
  }

  private static int shift(int significance) {
    return significance % LIMB_BYTES * Byte.SIZE;
  }
}
