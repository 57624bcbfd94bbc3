package dev.zkspark.cpu;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.GroupLaw;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.Objects;

/** Checks points in the order of their submission, then moves each to its position. */
final class CpuBasesLoader implements BasesLoader {
  private final CpuBases bases;
  private final PointIntake intake;
  private final IntBuffer positions;
  private final AffineArray decoded;
  private final Affine point;
  private final BitSet filled = new BitSet();
  private long submitted;

  CpuBasesLoader(PointSpec spec, int count, int sums) {
    GroupLaw law = new GroupLaw(spec.group());
    int capacity = Capacities.stagedRows(spec.group(), count);
    bases = new CpuBases(spec.group(), count, sums, new AffineArray(law.field(), count));
    intake = new PointIntake(law, spec, capacity);
    positions = IntBuffer.allocate(capacity);
    decoded = new AffineArray(law.field(), capacity);
    point = new Affine(law.field());
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    return intake.column();
  }

  @Override
  public IntBuffer positions() {
    return positions;
  }

  @Override
  public void submit() {
    int rows = intake.take(decoded, 0, submitted);
    for (int row = 0; row < rows; row++) {
      int position = Objects.checkIndex(positions.get(row), bases.size());
      decoded.get(row, point);
      bases.points().set(position, point);
      filled.set(position);
    }
    submitted += rows;
  }

  @Override
  public Bases finish() {
    // A position left out would silently stand for infinity.
    if (submitted != bases.size() || filled.cardinality() != bases.size()) {
      throw new IllegalStateException(
          submitted + " points filled " + filled.cardinality() + " positions of " + bases.size());
    }
    return bases;
  }

  @Override
  public void close() {}
}
