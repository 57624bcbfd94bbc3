package dev.zkspark.table.values;

import dev.zkspark.compute.Fault;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A number of any size, built from its most significant digit down and kept below r. */
final class Residue {
  private static final int LIMBS = ScalarLayout.BYTES / Integer.BYTES;
  private static final long LIMB_MASK = 0xffffffffL;

  /** The group order, least significant limb first, with a spare limb as in {@link #limbs}. */
  private final long[] order = new long[LIMBS + 1];

  private final boolean reduce;

  /** 32-bit limbs, least significant first. The last takes the carry out of {@link #append}. */
  private final long[] limbs = new long[LIMBS + 1];

  /** With {@code reduce}, a number of r or more is taken modulo r; without, it is refused. */
  Residue(Curve curve, boolean reduce) {
    this.reduce = reduce;
    BigInteger r = curve.scalars().modulus();
    Arrays.setAll(order, i -> r.shiftRight(i * Integer.SIZE).longValue() & LIMB_MASK);
  }

  void setUnsigned(long value) {
    Arrays.fill(limbs, 0);
    limbs[0] = value & LIMB_MASK;
    limbs[1] = value >>> Integer.SIZE;
  }

  /** Multiplies by {@code base} and adds {@code digit}, both from 0 to 2^30. */
  void append(int base, int digit) {
    long carry = digit;
    for (int i = 0; i <= LIMBS; i++) {
      carry += limbs[i] * base;
      limbs[i] = carry & LIMB_MASK;
      carry >>>= Integer.SIZE;
    }
    while (!isBelowOrder()) {
      if (!reduce) {
        throw new BadValueException(
            Fault.SCALAR_OUT_OF_RANGE.description(), "--reduce-scalars takes it modulo r");
      }
      // The quotient, estimated from the top limbs, is never too large and only a few too small.
      long top = limbs[LIMBS] << Integer.SIZE | limbs[LIMBS - 1];
      subtractOrder(Math.max(1, top / (order[LIMBS - 1] + 1)));
    }
  }

  private boolean isBelowOrder() {
    int i = LIMBS;
    while (i > 0 && limbs[i] == order[i]) {
      i--;
    }
    return limbs[i] < order[i];
  }

  private void subtractOrder(long times) {
    long carry = 0;
    for (int i = 0; i <= LIMBS; i++) {
      carry += limbs[i] - order[i] * times;
      limbs[i] = carry & LIMB_MASK;
      carry >>= Integer.SIZE;
    }
  }

  /** Writes the number, or its negative modulo r, as 32 big-endian bytes. */
  void put(ByteBuffer target, int at, boolean negated) {
    boolean fromOrder = negated && !isZero();
    boolean bigEndian = target.order() == ByteOrder.BIG_ENDIAN;
    long carry = 0;
    for (int i = 0; i < LIMBS; i++) {
      carry += fromOrder ? order[i] - limbs[i] : limbs[i];
      int limb = (int) carry;
      target.putInt(
          at + (LIMBS - 1 - i) * Integer.BYTES, bigEndian ? limb : Integer.reverseBytes(limb));
      carry >>= Integer.SIZE;
    }
  }

  private boolean isZero() {
    long any = 0;
    for (long limb : limbs) {
      any |= limb;
    }
    return any == 0;
  }
}
