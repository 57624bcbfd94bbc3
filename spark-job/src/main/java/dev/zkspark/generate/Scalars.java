package dev.zkspark.generate;

import dev.zkspark.compute.ScalarLayout;
import java.nio.ByteBuffer;

/** A scalar below r for each row number. */
@FunctionalInterface
public interface Scalars {
  /** The 64-bit limbs in a scalar. */
  int LIMBS = ScalarLayout.BYTES / Long.BYTES;

  /** Puts the scalar of {@code row} into {@code limbs}, the most significant first. */
  void get(long row, long[] limbs);

  /** Writes a scalar into a big-endian buffer. */
  static void put(long[] limbs, ByteBuffer target, int offset) {
    for (int limb = 0; limb < LIMBS; limb++) {
      target.putLong(offset + limb * Long.BYTES, limbs[limb]);
    }
  }
}
