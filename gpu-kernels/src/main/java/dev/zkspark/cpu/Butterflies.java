package dev.zkspark.cpu;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.field.Fr;

/**
 * Cooley and Tukey's radix-2 transform, in place, over any {@link CpuVector}.
 *
 * <p>A run is read as a polynomial modulo x^n - 1. Each level splits every remainder modulo x^2h -
 * w^2 into those modulo x^h - w and x^h + w, so a block needs the one twiddle w, and the values end
 * in bit-reversed order (Bernstein, "Multidigit multiplication for mathematicians", section 7).
 */
final class Butterflies {
  private final CpuVector vector;
  private final Transform transform;
  private final int logSize;
  private final int size;
  private final BitProducts twiddles;

  Butterflies(CpuVector vector, Transform transform) {
    this.vector = vector;
    this.transform = transform;
    logSize = transform.logSize();
    size = 1 << logSize;
    twiddles =
        new BitProducts(
            transform.root().field().one(),
            BitProducts.powersOf(transform.root(), logSize - 1, Order.BIT_REVERSED));
  }

  void run() {
    for (int run = 0; run < transform.count(); run++) {
      int first = run * size;
      if (transform.inputOrder() == Order.BIT_REVERSED) {
        reverse(first);
      }
      scale(run, transform.before(), Order.NATURAL);
      for (int half = size / 2; half > 0; half /= 2) {
        splitBlocks(first, half);
      }
      scale(run, transform.after(), Order.BIT_REVERSED);
      if (transform.outputOrder() == Order.NATURAL) {
        reverse(first);
      }
    }
  }

  private void splitBlocks(int first, int half) {
    for (int block = 0; block < size / (2 * half); block++) {
      long[] twiddle = twiddles.at(block);
      int start = first + 2 * half * block;
      for (int low = start; low < start + half; low++) {
        // The first twiddle is one.
        if (block > 0) {
          vector.scale(low + half, twiddle);
        }
        vector.addAndSubtract(low, low + half);
      }
    }
  }

  /** Scales a run whose elements are now in {@code order}. */
  private void scale(int run, Scaling scaling, Order order) {
    if (scaling.isNone()) {
      return;
    }
    Fr constant = scaling.constant();
    Fr step = scaling.perIndex();
    if (scaling.dependsOnLine()) {
      long line = scaling.lineOrder().indexAt(scaling.firstLine() + run, scaling.logLines());
      constant = constant.multiply(scaling.perLine().pow(line));
      step = step.multiply(scaling.perProduct().pow(line));
    }
    BitProducts factors = new BitProducts(constant, BitProducts.powersOf(step, logSize, order));
    for (int i = 0; i < size; i++) {
      vector.scale(run * size + i, factors.at(i));
    }
  }

  private void reverse(int first) {
    for (int i = 0; i < size; i++) {
      int partner = (int) Order.BIT_REVERSED.indexAt(i, logSize);
      if (i < partner) {
        vector.swap(first + i, first + partner);
      }
    }
  }
}
