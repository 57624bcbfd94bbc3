package dev.zkspark.polynomial;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.field.Fr;

/** The 2^logSize roots of unity of one family, and the transforms to and from them. */
record Domain(int rootBase, int logSize) {
  Fr root() {
    return Fr.rootOfUnity(rootBase, logSize);
  }

  Fr inverseSize() {
    return Fr.of(1L << logSize).inverse();
  }

  /** From coefficients in natural order, which are first scaled. */
  Transform forward(int count, Scaling before, Order outputOrder) {
    return new Transform(logSize, count, root(), Order.NATURAL, outputOrder, before, Scaling.NONE);
  }

  /**
   * To coefficients in natural order, but for {@link #inverseSize}, which {@code after} may hold.
   */
  Transform backward(int count, Order inputOrder, Scaling after) {
    return new Transform(
        logSize, count, root().inverse(), inputOrder, Order.NATURAL, Scaling.NONE, after);
  }
}
