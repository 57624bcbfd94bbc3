package dev.zkspark.compute;

import dev.zkspark.curve.Group;

/**
 * How to take in a column of points.
 *
 * @param slotBytes the room for each row: at least the size of every layout that will be staged,
 *     and a multiple of 16
 * @param checkSubgroup whether to check membership of the subgroup as well as of the curve
 */
public record PointSpec(Group group, int slotBytes, boolean checkSubgroup) implements ColumnSpec {
  /** Points in any layout but EIP-2537, which needs wider slots. */
  public static PointSpec of(Group group, boolean checkSubgroup) {
    return new PointSpec(group, PointLayout.UNCOMPRESSED.bytes(group), checkSubgroup);
  }

  @Override
  public ElementKind kind() {
    return new ElementKind.Points(group);
  }

  /** Whether the subgroup is to be checked, and a point of the curve can lie outside it. */
  public boolean needsSubgroupCheck() {
    return checkSubgroup && group.hasCofactor();
  }
}
