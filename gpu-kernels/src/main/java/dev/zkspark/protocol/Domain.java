package dev.zkspark.protocol;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;

/** The 2^logSize roots of unity of one family, and the transforms to and from them. */
record Domain(ScalarField field, int rootBase, int logSize) {
  Fr root() {
    return field.rootOfUnity(rootBase, logSize);
  }

  Scaling unscaled() {
    return Scaling.none(field);
  }

  /** The factor that completes {@link #backward}. */
  Scaling inverseSize() {
    return Scaling.uniform(field.of(1L << logSize).inverse());
  }

  /** From coefficients in natural order, which are first scaled. */
  Transform forward(int count, Scaling before, Order outputOrder) {
    return new Transform(logSize, count, root(), Order.NATURAL, outputOrder, before, unscaled());
  }

  /** To coefficients in natural order, times the size unless {@code after} divides by it. */
  Transform backward(int count, Order inputOrder, Scaling after) {
    return new Transform(
        logSize, count, root().inverse(), inputOrder, Order.NATURAL, unscaled(), after);
  }
}
