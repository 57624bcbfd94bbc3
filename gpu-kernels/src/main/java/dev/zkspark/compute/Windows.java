package dev.zkspark.compute;

import dev.zkspark.curve.Point;
import java.io.Serializable;
import java.util.List;

/**
 * A run of consecutive windows of the scalars.
 *
 * <p>A scalar k is first centred: m = k if k is at most (r - 1) / 2, and else m = r - k with every
 * digit negated. With c = {@code bits} and b(i) for bit i of m, the digit of window w is Booth's
 * ("A signed binary multiplication technique", 1951), as in sppark: bits wc to wc + c - 1 as a
 * number, plus b(wc - 1), minus 2^c b(wc + c - 1). It lies within ±2^(c-1) and needs no carry from
 * lower windows, so any window can be computed alone.
 */
public record Windows(int bits, int first, int count) implements Serializable {
  public static final int MIN_BITS = 2;
  public static final int MAX_BITS = 22;

  /** A centred scalar has at most 254 bits, and the top digit needs a zero above them. */
  public static final int COVERED_BITS = 255;

  /** Checks that the windows exist. */
  public Windows {
    if (bits < MIN_BITS
        || bits > MAX_BITS
        || first < 0
        || count < 1
        || count > total(bits) - first) {
      throw new IllegalArgumentException(
          "there are no " + count + " windows of " + bits + " bits from window " + first);
    }
  }

  /** The number of windows of {@code bits} bits in a scalar. */
  public static int total(int bits) {
    return (COVERED_BITS + bits - 1) / bits;
  }

  /** Every window of a scalar. */
  public static Windows all(int bits) {
    return new Windows(bits, 0, total(bits));
  }

  /** The MSM, from the sums of all its windows, lowest first. */
  public static Point combine(int bits, List<Point> sums) {
    Point result = sums.get(sums.size() - 1);
    for (int window = sums.size() - 2; window >= 0; window--) {
      result = result.doubled(bits).add(sums.get(window));
    }
    return result;
  }
}
