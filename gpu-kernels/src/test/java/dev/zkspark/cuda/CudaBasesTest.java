package dev.zkspark.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class CudaBasesTest {
  private static final int POINTS = 4096;
  private static final long AMPLE = 1L << 34;

  @Test
  void precomputesOnlyWhenTheMsmsRepayIt() {
    assertEquals(OptionalInt.empty(), CudaBases.chooseTableBits(Group.G1, POINTS, 2, AMPLE));
    assertTrue(CudaBases.chooseTableBits(Group.G1, POINTS, 1024, AMPLE).isPresent());
  }

  @Test
  void tablesFitTheirRoom() {
    long table = POINTS * 96L;
    int bits = CudaBases.chooseTableBits(Group.G1, POINTS, 1_000_000, 18 * table).orElseThrow();
    assertTrue(Windows.total(bits) <= 18, bits + " bits");
    assertEquals(
        OptionalInt.empty(), CudaBases.chooseTableBits(Group.G1, POINTS, 1_000_000, 11 * table));
  }
}
