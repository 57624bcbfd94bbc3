package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import java.io.Serializable;

/**
 * Equal transforms over consecutive runs of n = 2^logSize elements. Run t gets out[i] = after(t, i)
 * times the sum over j of before(t, j) in[j] root^(ij), where i and j are indexes, not positions.
 *
 * @param count the number of runs, at least 1
 * @param root of order n
 */
public record Transform(
    int logSize,
    int count,
    Fr root,
    Order inputOrder,
    Order outputOrder,
    Scaling before,
    Scaling after)
    implements Serializable {
  /** The elements that it covers. */
  public int rows() {
    return Math.toIntExact((long) count << logSize);
  }
}
