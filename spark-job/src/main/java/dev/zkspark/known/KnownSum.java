package dev.zkspark.known;

import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import java.util.Arrays;

/**
 * The discrete logarithm of an MSM over consecutive {@link KnownPoints}. Computing it takes no
 * curve arithmetic, so it checks an MSM independently.
 *
 * <p>A block of scalars s_j from position p adds log(p) sum(s_j) + step sum(j s_j). Both sums are
 * kept as 32-bit digits in longs, with no carries, and are reduced into Fr once per block.
 */
public final class KnownSum {
  private static final int DIGITS = 2 * ScalarSource.LIMBS;

  /** Keeps each digit of sum(j s_j) below 2^15 * 2^15 * 2^32, so that it fits a long. */
  private static final int BLOCK_ROWS = 1 << 15;

  private final KnownPoints points;
  private final long[] plain = new long[DIGITS];
  private final long[] weighted = new long[DIGITS];
  private long blockStart;
  private int blockRows;
  private Fr total;

  /** An empty sum, whose first row will be at {@code position}. */
  public KnownSum(KnownPoints points, long position) {
    this.points = points;
    this.blockStart = position;
    this.total = points.field().zero();
  }

  /** Adds the next point, times a scalar from {@link ScalarSource#get}. */
  public void add(long[] limbs) {
    for (int limb = 0; limb < ScalarSource.LIMBS; limb++) {
      addDigit(2 * limb, limbs[limb] >>> Integer.SIZE);
      addDigit(2 * limb + 1, Integer.toUnsignedLong((int) limbs[limb]));
    }
    if (++blockRows == BLOCK_ROWS) {
      endBlock();
    }
  }

  /** The logarithm of the sum so far. */
  public Fr logarithm() {
    endBlock();
    return total;
  }

  private void addDigit(int digit, long value) {
    plain[digit] += value;
    weighted[digit] += value * blockRows;
  }

  private void endBlock() {
    total = total.add(points.logarithm(blockStart).multiply(drain(plain)));
    total = total.add(points.step().multiply(drain(weighted)));
    blockStart += blockRows;
    blockRows = 0;
  }

  private Fr drain(long[] digits) {
    ScalarField field = points.field();
    Fr value = field.zero();
    for (long digit : digits) {
      value = value.multiply(field.of(1L << Integer.SIZE)).add(field.of(digit));
    }
    Arrays.fill(digits, 0);
    return value;
  }
}
