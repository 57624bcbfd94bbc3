package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** MSMs in which row i has the point (i + 1) G and the scalar x^(i + 1). */
record KnownMsms(Backend backend, Group group, Fr x) {
  /** Enough for a GPU's bucketed subgroup check and, in narrow windows, for its sums of pairs. */
  private static final int GPU_ROWS = 25_000;

  private static final int GPU_WINDOW_BITS = 3;

  /** Enough for a CPU's bucketed subgroup check. */
  private static final int CPU_ROWS = 600;

  private static final int CPU_WINDOW_BITS = 8;
  private static final int BASES = 16;
  private static final long COUNTLESS_MSMS = Integer.MAX_VALUE;

  boolean streamed() {
    int rows = rows();
    return sum(points(rows)).equals(expected(rows));
  }

  /** The second key has the same rows as the first. */
  boolean overBases() {
    try (Bases bases = load(points(BASES));
        BatchSession session = backend.openBatch(bases, new BatchSpec(false, 2 * BASES, 2))) {
      for (int row = 0; row < 2 * BASES; row++) {
        session.keys().put(row, row % 2);
        session.positions().put(row, row / 2);
        session.scalars().add(ScalarLayout.BIG_ENDIAN, x.pow(row / 2 + 1).toBigEndian());
      }
      session.submit();
      return session.sums(2).equals(Collections.nCopies(2, expected(BASES)));
    }
  }

  /**
   * In a group with a cofactor, the point whose first coordinate is 4 in G1, or 2 in G2, is on the
   * curve but outside the subgroup.
   */
  boolean refusesOutsider() {
    byte[] outsider = new byte[group.coordinateBytes()];
    outsider[0] = (byte) group.curve().encoding().smallerY;
    outsider[outsider.length - 1] = (byte) (4 / group.degree());
    List<byte[]> points = new ArrayList<>(points(rows() - 1));
    points.add(outsider);
    try {
      Point unused = sum(points);
      return false;
    } catch (BadRowException e) {
      return e.fault() == Fault.NOT_IN_SUBGROUP && e.row() == rows() - 1;
    }
  }

  private int rows() {
    return backend.device() == Device.GPU ? GPU_ROWS : CPU_ROWS;
  }

  private List<byte[]> points(int count) {
    int size = PointLayout.UNCOMPRESSED.bytes(group);
    byte[] all = new byte[count * size];
    backend.progression(Point.generator(group), Point.generator(group), all);
    return IntStream.range(0, count)
        .mapToObj(i -> Arrays.copyOfRange(all, i * size, (i + 1) * size))
        .toList();
  }

  private Point sum(List<byte[]> points) {
    int bits = backend.device() == Device.GPU ? GPU_WINDOW_BITS : CPU_WINDOW_BITS;
    MsmSpec spec = new MsmSpec(PointSpec.of(group, true), false, Windows.all(bits), points.size());
    try (MsmSession session = backend.openMsm(spec)) {
      Fr scalar = x.field().one();
      for (byte[] point : points) {
        if (session.points().size() == session.points().capacity()) {
          session.submit();
        }
        scalar = scalar.multiply(x);
        boolean compressed = point.length == group.coordinateBytes();
        session.points().add(compressed ? PointLayout.COMPRESSED : PointLayout.UNCOMPRESSED, point);
        session.scalars().add(ScalarLayout.BIG_ENDIAN, scalar.toBigEndian());
      }
      session.submit();
      return Windows.combine(bits, session.finish());
    }
  }

  private Bases load(List<byte[]> points) {
    try (BasesLoader loader =
        backend.loadBases(BasesSpec.of(PointSpec.of(group, true), points.size(), COUNTLESS_MSMS))) {
      for (int row = 0; row < points.size(); row++) {
        loader.positions().put(row, row);
        loader.points().add(PointLayout.UNCOMPRESSED, points.get(row));
      }
      loader.submit();
      return loader.finish();
    }
  }

  /** The sum of i x^i up to n is x (1 - (n + 1) x^n + n x^(n + 1)) / (1 - x)^2. */
  private Point expected(int n) {
    Fr top = x.pow(n).multiply(x.field().of(n).multiply(x).subtract(x.field().of(n + 1L)));
    Fr log =
        x.multiply(x.field().one().add(top)).multiply(x.field().one().subtract(x).pow(2).inverse());
    return Point.generator(group).multiply(log);
  }
}
