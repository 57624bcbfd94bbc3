package dev.zkspark.cpu;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointDecoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.GroupLaw;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A column in which points are staged, and the checks that they pass on their way out of it. */
final class PointIntake {
  private final EncodedColumn<PointLayout> column;
  private final PointDecoder decoder;
  private final @Nullable CpuSubgroupCheck subgroupCheck;
  private final Affine point;

  PointIntake(GroupLaw law, PointSpec spec, int capacity) {
    column = EncodedColumn.onHeap(capacity, spec.slotBytes());
    decoder = new PointDecoder(law);
    subgroupCheck = spec.needsSubgroupCheck() ? new CpuSubgroupCheck(law) : null;
    point = new Affine(law.field());
  }

  EncodedColumn<PointLayout> column() {
    return column;
  }

  /**
   * Moves the staged points to {@code out}, from index {@code at}, and returns their number.
   *
   * @throws BadRowException for the first bad point, counting {@code rowsBefore} earlier rows
   */
  int take(AffineArray out, int at, long rowsBefore) {
    int rows = column.size();
    for (int row = 0; row < rows; row++) {
      Fault fault = decoder.decode(column, row, point);
      if (fault != null) {
        checkSubgroup(out, at, row, rowsBefore); // An earlier row may be bad too.
        throw new BadRowException(rowsBefore + row, fault);
      }
      out.set(at + row, point);
    }
    checkSubgroup(out, at, rows, rowsBefore);
    column.clear();
    return rows;
  }

  private void checkSubgroup(AffineArray points, int first, int count, long rowsBefore) {
    if (subgroupCheck != null) {
      OptionalInt outsider = subgroupCheck.firstOutsider(points, first, count);
      if (outsider.isPresent()) {
        throw new BadRowException(rowsBefore + outsider.getAsInt(), Fault.NOT_IN_SUBGROUP);
      }
    }
  }
}
