package dev.zkspark.cpu;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Point;
import java.util.List;
import java.util.stream.IntStream;

/** Adds rows to the buckets as they are submitted, and keeps nothing else of them. */
final class CpuMsmSession implements MsmSession {
  private final PointIntake pointIntake;
  private final ScalarIntake scalarIntake;
  private final AffineArray points;
  private final ScalarArray scalars;
  private final Affine point;
  private final CpuPippenger pippenger;
  private final int windows;
  private long submitted;

  CpuMsmSession(MsmSpec spec) {
    GroupLaw law = new GroupLaw(spec.points().group());
    Curve curve = law.group().curve();
    int capacity = Capacities.stagedRows(law.group(), spec.expectedRows());
    pointIntake = new PointIntake(law, spec.points(), capacity);
    scalarIntake = new ScalarIntake(new ScalarSpec(curve, spec.reduceScalars()), capacity);
    points = new AffineArray(law.field(), capacity);
    scalars = new ScalarArray(curve.scalars(), capacity);
    point = new Affine(law.field());
    long rows = Math.max(capacity, spec.expectedRows());
    pippenger = CpuPippenger.ofWindows(law, new Buckets(law.field()), spec.windows(), rows);
    windows = spec.windows().count();
  }

  @Override
  public EncodedColumn<PointLayout> points() {
    return pointIntake.column();
  }

  @Override
  public EncodedColumn<ScalarLayout> scalars() {
    return scalarIntake.column();
  }

  @Override
  public void submit() {
    int rows = scalarIntake.takeWith(pointIntake, points, scalars, 0, submitted);
    for (int row = 0; row < rows; row++) {
      points.get(row, point);
      pippenger.add(point, scalars, row);
    }
    submitted += rows;
  }

  @Override
  public List<Point> finish() {
    return IntStream.range(0, windows).mapToObj(pippenger::sum).toList();
  }

  @Override
  public void close() {}
}
