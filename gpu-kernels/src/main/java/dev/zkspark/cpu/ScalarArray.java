package dev.zkspark.cpu;

import dev.zkspark.compute.Windows;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.ScalarField;

/** Scalars side by side, centred, from which to take the digits that {@link Windows} defines. */
final class ScalarArray implements ScalarSink {
  static final int BYTES_PER_SCALAR = FrWords.COUNT * Long.BYTES + 1;

  /**
   * Twice each magnitude: Booth's digit needs the bit below a window, which is zero for the lowest.
   */
  private final long[] doubled;

  private final boolean[] negative;
  private final FrWords fr;

  ScalarArray(ScalarField field, int size) {
    fr = field.words();
    doubled = new long[Math.multiplyExact(size, FrWords.COUNT)];
    negative = new boolean[size];
  }

  @Override
  public void set(int index, long[] words) {
    negative[index] = fr.isLarger(words);
    if (negative[index]) {
      fr.negate(words);
    }
    long carry = 0;
    for (int i = 0; i < FrWords.COUNT; i++) {
      doubled[index * FrWords.COUNT + i] = (words[i] << 1) | carry;
      carry = words[i] >>> (Long.SIZE - 1);
    }
  }

  /** Booth's digit for {@code bits} bits from {@code firstBit}, within ±2^(bits - 1). */
  int digit(int index, int firstBit, int bits) {
    int word = firstBit / Long.SIZE;
    int shift = firstBit % Long.SIZE;
    long run = word(index, word) >>> shift;
    if (shift + bits >= Long.SIZE) {
      run |= word(index, word + 1) << (Long.SIZE - shift);
    }
    int withBitBelow = (int) run & ((2 << bits) - 1);
    int digit = ((withBitBelow + 1) >> 1) - (withBitBelow & (1 << bits));
    return negative[index] ? -digit : digit;
  }

  private long word(int index, int word) {
    return word < FrWords.COUNT ? doubled[index * FrWords.COUNT + word] : 0;
  }
}
