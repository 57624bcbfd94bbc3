package dev.zkspark.cpu;

import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;

/**
 * Pippenger's bucket method, one row at a time: for each window, the sum of digit times point.
 *
 * <p>Booth's digits telescope: the digit of a window is the weighted sum of the digits of any
 * slices into which it is cut. So a window whose buckets would take too much memory, or too long to
 * sum, is computed as several narrower slices, with the same result.
 */
final class CpuPippenger {
  /** With this limit, sixteen sessions leave most of a 1 GiB heap free. */
  private static final long MAX_BUCKET_BYTES = 20 << 20;

  /**
   * Reducing a bucket takes two Jacobian additions, where adding a row takes one affine addition.
   */
  private static final double REDUCTION_PER_BUCKET = 4;

  private final GroupLaw law;
  private final Buckets buckets;
  private final int firstBit;
  private final int windowBits;
  private final int windows;
  private final int sliceBits;
  private final int slicesPerWindow;
  private final Affine negation;
  private final int[] targets;
  private final boolean[] negated;

  private CpuPippenger(
      GroupLaw law, Buckets buckets, int firstBit, int windowBits, int windows, long rows) {
    this.law = law;
    this.buckets = buckets;
    this.firstBit = firstBit;
    this.windowBits = windowBits;
    this.windows = windows;
    sliceBits = bestSliceBits(windowBits, windows, rows, AffineArray.bytesPerPoint(law.field()));
    slicesPerWindow = slices(windowBits, sliceBits);
    negation = new Affine(law.field());
    targets = new int[windows * slicesPerWindow];
    negated = new boolean[targets.length];
    buckets.reset(firstBucket(windows, 0));
  }

  /** Takes over {@code buckets} to compute the given windows of about {@code rows} rows. */
  static CpuPippenger ofWindows(GroupLaw law, Buckets buckets, Windows windows, long rows) {
    int bits = windows.bits();
    return new CpuPippenger(law, buckets, windows.first() * bits, bits, windows.count(), rows);
  }

  /** As {@link #ofWindows}, with one window as wide as a scalar: its sum is the MSM. */
  static CpuPippenger ofWholeScalars(GroupLaw law, Buckets buckets, long rows) {
    return new CpuPippenger(law, buckets, 0, Windows.COVERED_BITS, 1, rows);
  }

  /** Adds {@code point} times scalar {@code row}. */
  void add(Affine point, ScalarArray scalars, int row) {
    if (point.isInfinity()) {
      return;
    }
    negation.set(point);
    law.field().negate(negation.y, point.y);
    int count = findTargets(scalars, row);
    buckets.prefetch(targets, count);
    for (int i = 0; i < count; i++) {
      buckets.add(targets[i], negated[i] ? negation : point);
    }
  }

  /** Notes the bucket and sign of each digit that is not zero, and returns their number. */
  private int findTargets(ScalarArray scalars, int row) {
    int count = 0;
    for (int window = 0; window < windows; window++) {
      for (int slice = 0; slice < slicesPerWindow; slice++) {
        int bit = firstBit + window * windowBits + slice * sliceBits;
        int digit = scalars.digit(row, bit, bitsOf(slice));
        if (digit != 0) {
          targets[count] = firstBucket(window, slice) + Math.abs(digit) - 1;
          negated[count++] = digit < 0;
        }
      }
    }
    return count;
  }

  /** The sum of a window, counted from the first of those computed. */
  Point sum(int window) {
    Jacobian sum = new Jacobian(law.field());
    for (int slice = slicesPerWindow - 1; slice >= 0; slice--) {
      for (int bit = 0; bit < sliceBits && !sum.isInfinity(); bit++) {
        law.twice(sum);
      }
      addSlice(sum, firstBucket(window, slice), 1 << (bitsOf(slice) - 1));
    }
    return Point.of(law, sum);
  }

  /** Adds bucket {@code first + i} to the sum i + 1 times, by a running sum from the top. */
  private void addSlice(Jacobian sum, int first, int count) {
    Affine bucket = new Affine(law.field());
    Jacobian running = new Jacobian(law.field());
    for (int i = count - 1; i >= 0; i--) {
      buckets.get(first + i, bucket);
      law.add(running, bucket);
      law.add(sum, running);
    }
  }

  /** A window's top slice takes the bits that remain. */
  private int bitsOf(int slice) {
    return Math.min(sliceBits, windowBits - slice * sliceBits);
  }

  private int firstBucket(int window, int slice) {
    return (window * slicesPerWindow + slice) << (sliceBits - 1);
  }

  private static int bestSliceBits(int windowBits, int windows, long rows, int bytesPerBucket) {
    int best = 1;
    double leastCost = Double.POSITIVE_INFINITY;
    for (int bits = 1; bits <= Math.min(windowBits, Windows.MAX_BITS); bits++) {
      long slices = (long) windows * slices(windowBits, bits);
      long bucketCount = slices << (bits - 1);
      double cost = slices * (double) rows + REDUCTION_PER_BUCKET * bucketCount;
      if (cost < leastCost && bucketCount * bytesPerBucket <= MAX_BUCKET_BYTES) {
        best = bits;
        leastCost = cost;
      }
    }
    return best;
  }

  private static int slices(int windowBits, int sliceBits) {
    return (windowBits + sliceBits - 1) / sliceBits;
  }
}
