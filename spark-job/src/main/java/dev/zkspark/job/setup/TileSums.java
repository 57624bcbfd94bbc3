package dev.zkspark.job.setup;

import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import java.nio.ByteBuffer;

/**
 * The shuffle's receiving side: adds up the {@link PartialSums} of one tile. The vector starts with
 * the sum so far of each wire, and what arrives gathers after those until it fills the vector.
 */
final class TileSums {
  private final Group group;
  private final TaskPoints points;
  private final int wires;
  private MatrixTerms matrix;

  TileSums(Group group, TaskPoints points, int wires) {
    this.group = group;
    this.points = points;
    this.wires = wires;
    this.matrix = keepingSums();
  }

  void add(ByteBuffer block) {
    int width = PointLayout.MONTGOMERY.bytes(group);
    int count = block.remaining() / (Integer.BYTES + width);
    for (int done = 0; done < count; ) {
      if (matrix.count() == points.size()) {
        finish();
        matrix = keepingSums();
      }
      int taken = Math.min(count - done, points.size() - matrix.count());
      points.put(block.slice(count * Integer.BYTES + done * width, taken * width), matrix.count());
      for (int stop = done + taken; done < stop; done++) {
        matrix.addUnit(block.getInt(done * Integer.BYTES), matrix.count(), true);
      }
    }
  }

  /** Leaves each wire's sum at the start of the vector. */
  void finish() {
    points.multiplyBy(matrix);
  }

  private MatrixTerms keepingSums() {
    MatrixTerms identity = new MatrixTerms(group.curve(), wires, points.size(), points.size());
    for (int wire = 0; wire < wires; wire++) {
      identity.addUnit(wire, wire, true);
    }
    return identity;
  }
}
