package dev.zkspark.job.bench;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.known.KnownPoints;
import dev.zkspark.known.KnownSum;
import dev.zkspark.known.RandomScalars;
import dev.zkspark.known.ScalarSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Times MSMs whose points and scalars are already decoded in the back end's memory, until the sums
 * are on the host.
 *
 * @param size the rows of one MSM
 * @param shapes the variants, which are timed in turn
 * @param batch how many MSMs over the same points make one run
 * @param precompute whether the back end may precompute multiples as if for unlimited MSMs
 */
public record ResidentMsm(
    Group group,
    int size,
    PointShape pointShape,
    List<ScalarShape> shapes,
    int batch,
    boolean precompute,
    int runs)
    implements Resident {
  private static final long SEED = 1;
  private static final long COUNTLESS_MSMS = Integer.MAX_VALUE;

  /** The bases may take half of the cap and their loader one share, so three leave room. */
  @Override
  public int sharesUnderCap() {
    return 3;
  }

  @Override
  public List<Timing> time(Backend backend) {
    requireRoom(backend.maxBases(group), size);
    KnownPoints points = pointShape.from(KnownPoints.random(group, SEED));
    List<Timing> timings = new ArrayList<>();
    try (Bases bases = load(backend, points);
        BatchSession session = backend.openBatch(bases, new BatchSpec(false, rows(), batch))) {
      requireRoom(session.capacity(), rows());
      for (ScalarShape shape : shapes) {
        session.clear();
        List<Point> expected =
            submit(session, points, shape.from(new RandomScalars(group.curve(), SEED)));
        timings.add(Timing.of(runs, expected, () -> session.sums(batch)));
      }
    }
    return timings;
  }

  @Override
  public int rows() {
    return Math.multiplyExact(size, batch);
  }

  private static void requireRoom(int room, int rows) {
    if (rows > room) {
      throw new DeviceUnusableException(
          "the device holds %s rows at once, not %s; lower --log-size, or raise --gpu-memory (on the CPU, the heap)"
              .formatted(room, rows));
    }
  }

  private Bases load(Backend backend, KnownPoints points) {
    long msms = precompute ? COUNTLESS_MSMS : batch;
    try (BasesLoader loader =
        backend.loadBases(BasesSpec.of(PointSpec.of(group, false), size, msms))) {
      Resident.makeRows(
          size,
          range -> points.encode(backend, range.start(), (int) range.size()),
          (chunk, first) -> stage(loader, chunk, first));
      return loader.finish();
    }
  }

  private static void stage(BasesLoader loader, byte[] chunk, int firstPosition) {
    EncodedColumn<PointLayout> column = loader.points();
    int width = column.slotBytes();
    IntBuffer positions = loader.positions();
    int position = firstPosition;
    for (int offset = 0; offset < chunk.length; offset += column.capacity() * width) {
      int rows = Math.min(column.capacity(), (chunk.length - offset) / width);
      column.slots().put(0, chunk, offset, rows * width);
      column.added(PointLayout.UNCOMPRESSED, rows);
      for (int row = 0; row < rows; row++) {
        positions.put(row, position++);
      }
      loader.submit();
    }
  }

  /** Returns the sum that each key should have. */
  private List<Point> submit(BatchSession session, KnownPoints points, ScalarSource scalars) {
    EncodedColumn<ScalarLayout> column = session.scalars();
    ByteBuffer slots = column.slots().duplicate().order(ByteOrder.BIG_ENDIAN);
    IntBuffer keys = session.keys();
    IntBuffer positions = session.positions();
    long[] limbs = new long[ScalarSource.LIMBS];
    List<Point> expected = new ArrayList<>();
    for (int key = 0; key < batch; key++) {
      KnownSum sum = new KnownSum(points, 0);
      for (int first = 0; first < size; first += column.capacity()) {
        int rows = Math.min(column.capacity(), size - first);
        for (int row = 0; row < rows; row++) {
          scalars.get((long) key * size + first + row, limbs);
          sum.add(limbs);
          ScalarSource.put(limbs, slots, row * column.slotBytes());
          keys.put(row, key);
          positions.put(row, first + row);
        }
        column.added(ScalarLayout.BIG_ENDIAN, rows);
        session.submit();
      }
      expected.add(points.times(sum.logarithm()));
    }
    return expected;
  }
}
