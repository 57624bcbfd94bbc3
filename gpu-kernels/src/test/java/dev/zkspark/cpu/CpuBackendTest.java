package dev.zkspark.cpu;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the CPU promises beyond the contract of every back end. */
class CpuBackendTest {
  private final Backend backend = new CpuBackend();

  @ParameterizedTest
  @EnumSource(Group.class)
  void sixteenSessionsFitInHalfOfOneGibibyte(Group group) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    PointLayout widest =
        group.curve() == Curve.BLS12_381 ? PointLayout.EIP2537 : PointLayout.UNCOMPRESSED;
    PointSpec points = new PointSpec(group, widest.bytes(group), true);
    for (int bits = Windows.MIN_BITS; bits <= Windows.MAX_BITS; bits++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      backend.openMsm(new MsmSpec(points, false, Windows.all(bits), 1L << 40)).close();
      long bytes = threads.getCurrentThreadAllocatedBytes() - before;
      assertTrue(bytes > 0 && 16 * bytes <= 512 << 20, bytes + " bytes at " + bits + " bits");
    }
  }

  @ParameterizedTest
  @EnumSource(Group.class)
  void refusesMoreBasesThanFit(Group group) {
    int count = backend.maxBases(group) + 1;
    PointSpec points = PointSpec.of(group, true);
    assertThrows(
        IllegalArgumentException.class, () -> backend.loadBases(BasesSpec.of(points, count, 1)));
  }

  @ParameterizedTest
  @EnumSource(Group.class)
  void refusesBasesWithOnePositionLeftOut(Group group) {
    try (BasesLoader loader = backend.loadBases(BasesSpec.of(PointSpec.of(group, true), 2, 1))) {
      for (int row = 0; row < 2; row++) {
        loader.points().add(PointLayout.COMPRESSED, Point.generator(group).toCompressed());
        loader.positions().put(row, 1);
      }
      loader.submit();
      assertThrows(IllegalStateException.class, loader::finish);
    }
  }
}
