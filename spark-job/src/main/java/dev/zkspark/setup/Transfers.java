package dev.zkspark.setup;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.fft.Positions;
import java.nio.ByteBuffer;

/** Moves whole lists into and out of sessions. */
final class Transfers {
  private Transfers() {}

  /** A session that checks points fully. */
  static FftSession open(Backend backend, Group group, int rows) {
    return backend.openFft(new FftSpec(PointSpec.of(group, true), false, rows));
  }

  /** Puts the list at the first positions, and waits for the back end's verdict on its points. */
  static void load(SetupList list, FftSession session) {
    EncodedColumn<PointLayout> column = session.points();
    for (int i = 0; i < list.size(); i++) {
      session.positions().put(column.size(), i);
      column.add(SetupList.LAYOUT, list.point(i));
      if (column.size() == column.capacity() || i == list.size() - 1) {
        session.submit();
      }
    }
    read(session, list.group(), 1, SetupList.LAYOUT);
  }

  /** The first {@code count} points, end to end. */
  static byte[] read(FftSession session, Group group, int count, PointLayout layout) {
    int width = layout.bytes(group);
    int capacity = session.positions().capacity();
    ByteBuffer points = ByteBuffer.allocate(count * width);
    for (int first = 0; first < count; first += capacity) {
      int rows = Math.min(capacity, count - first);
      Positions.from(first).fill(session.positions(), 0, 0, rows);
      points.put(session.read(rows, layout).slice(0, rows * width));
    }
    return points.array();
  }
}
