package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import java.io.Serializable;
import java.util.List;

/**
 * A factor for index j of run t: constant perLine^L perIndex^j perProduct^(L j). This form covers a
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
  /** Refuses scalars of different curves. */
  public Scaling {
    List.of(perIndex, perLine, perProduct).forEach(constant.field()::require);
  }

  /** Every factor is one. */
  public static Scaling none(ScalarField field) {
    return uniform(field.one());
  }

  /** The same factor for every element. */
  public static Scaling uniform(Fr constant) {
    return geometric(constant, constant.field().one());
  }

  /** The same factors for every run. */
  public static Scaling geometric(Fr constant, Fr perIndex) {
    Fr one = constant.field().one();
    return new Scaling(constant, perIndex, one, one, 0, 0, Order.NATURAL);
  }

  /** Whether runs differ in their factors. */
  public boolean dependsOnLine() {
    return !perLine.isOne() || !perProduct.isOne();
  }

  /** Whether every factor is the constant. */
  public boolean isUniform() {
    return perIndex.isOne() && !dependsOnLine();
  }

  /** Whether every factor is one. */
  public boolean isNone() {
    return constant.isOne() && isUniform();
  }
}
