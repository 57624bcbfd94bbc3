package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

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
  /** The number of elements in all the runs. */
  public int rows() {
    return Math.toIntExact((long) count << logSize);
  }

  /** Refuses a vector that is too short, or of another curve. */
  public void requireFits(Vector vector) {
    Objects.checkFromIndexSize(0, rows(), vector.size());
    List.of(root, before.constant(), after.constant())
        .forEach(vector.kind().curve().scalars()::require);
  }
}
