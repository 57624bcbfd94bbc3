package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * The weights of a random sum that checks transforms of n = 2^logSize elements, n up to 2^32.
 * Element p stands at position firstPosition + p, which is in run t and has index j there under
 * {@code order}. Its weight is constant perRun^t perIndex^j / (1 - pole root^j), with t below 2^32.
 *
 * <p>By the geometric series, the sum of z^i out[i] equals the sum of (1 - z^n) in[j] / (1 - z
 * root^j). A check draws a random z, and weighs the output with a pole of zero and the input with a
 * pole of z. No denominator may be zero.
 */
public record Weights(
    long firstPosition,
    int logSize,
    Order order,
    Fr constant,
    Fr perRun,
    Fr perIndex,
    Fr pole,
    Fr root)
    implements Serializable {
  /** The weights of the elements after the first {@code rows}. */
  public Weights skip(long rows) {
    return new Weights(
        firstPosition + rows, logSize, order, constant, perRun, perIndex, pole, root);
  }

  /** Refuses a vector that has fewer than {@code rows} elements, or is of another curve. */
  public void requireFits(Vector vector, int rows) {
    Objects.checkFromIndexSize(0, rows, vector.size());
    List.of(constant, perRun, perIndex, pole, root)
        .forEach(vector.kind().curve().scalars()::require);
  }
}
