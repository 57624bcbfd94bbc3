package dev.zkspark.formats.setup;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;

/** Loads the lists of a setup into vector sessions, and reads them back. */
public final class Transfers {
  private Transfers() {}

  /** Opens a session that checks each point for the curve and the subgroup. */
  static VectorSession open(Backend backend, Group group, int rows) {
    return backend.openVectors(VectorSpec.of(PointSpec.of(group, true), rows));
  }

  /** Loads the list from position 0, then reads a point back so that any bad point throws now. */
  public static void load(SetupList list, VectorSession session) {
    EncodedColumn<PointLayout> column = session.points();
    for (int i = 0; i < list.size(); i++) {
      session.positions().put(column.size(), i);
      column.add(SetupList.LAYOUT, list.point(i));
      if (column.size() == column.capacity() || i == list.size() - 1) {
        session.submit();
      }
    }
    read(session, 1, SetupList.LAYOUT);
  }

  /** The session's first points, end to end. */
  public static byte[] read(VectorSession session, int count, PointLayout layout) {
    return session.pointVector(VectorSpec.INPUT).readFirst(count, layout);
  }
}
