package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import java.io.Serializable;

/**
 * A factor for index j of run t: constant perLine^L perIndex^j perProduct^(L j). That covers a
 * coset's shift, 1/n, and the twiddles between the two halves of a larger transform.
 *
 * <p>L, the run's line in that larger transform, is {@code lineOrder.indexAt(firstLine + t,
 * logLines)}. It is below 2^logLines, and L j is below 2^32, unless both bases that use L are one.
 */
public record Scaling(
    Fr constant,
    Fr perIndex,
    Fr perLine,
    Fr perProduct,
    long firstLine,
    int logLines,
    Order lineOrder)
    implements Serializable {
  /** Every factor is one. */
  public static final Scaling NONE = geometric(Fr.ONE, Fr.ONE);

  /** The same factors for every run. */
  public static Scaling geometric(Fr constant, Fr perIndex) {
    return new Scaling(constant, perIndex, Fr.ONE, Fr.ONE, 0, 0, Order.NATURAL);
  }

  /** Whether runs differ in their factors. */
  public boolean dependsOnLine() {
    return !perLine.equals(Fr.ONE) || !perProduct.equals(Fr.ONE);
  }

  /** Whether it changes nothing. */
  public boolean isNone() {
    return constant.equals(Fr.ONE) && perIndex.equals(Fr.ONE) && !dependsOnLine();
  }
}
