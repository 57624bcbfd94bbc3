package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import java.io.Serializable;

/**
 * How to take in a column of points.
 *
 * @param slotBytes the room for each row: at least the size of every layout that will be staged,
 *     and a multiple of 16
 * @param checkSubgroup whether to check membership of the subgroup as well as of the curve
 */
public record PointSpec(Group group, int slotBytes, boolean checkSubgroup) implements Serializable {
  /** Points in any layout but EIP-2537, which needs wider slots. */
  public static PointSpec of(Group group, boolean checkSubgroup) {
    return new PointSpec(group, PointLayout.ZCASH_UNCOMPRESSED.bytes(group), checkSubgroup);
  }
}
