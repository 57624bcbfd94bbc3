package dev.zkspark.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.curve.Group;
import org.junit.jupiter.api.Test;

class PrecomputationTest {
  private static final int POINTS = 4096;
  private static final long AMPLE = 1L << 34;
  private static final long MANY = 1_000_000;

  private static Precomputation plan(int sums, long uses, long room) {
    return Precomputation.cheapest(Group.G1, POINTS, sums, uses, room);
  }

  @Test
  void precomputesOnlyWhenTheMsmsRepayIt() {
    assertEquals(Precomputation.NONE, plan(1, 2, AMPLE));
    assertTrue(plan(1, 1024, AMPLE).tables() > 1);
  }

  @Test
  void tablesFitTheirRoom() {
    long table = POINTS * 96L;
    int tables = plan(1, MANY, 18 * table).tables();
    assertTrue(tables > 1 && tables <= 18, tables + " tables");
    assertEquals(Precomputation.NONE, plan(1, MANY, 11 * table));
  }

  @Test
  void looksUpOnlyShortSumsThatAreUsedOften() {
    assertEquals(new Precomputation(10, true), plan(64, MANY, AMPLE));
    assertFalse(plan(64, 1, AMPLE).lookUp());
    assertFalse(plan(2, MANY, AMPLE).lookUp());
  }

  @Test
  void lookupTablesShrinkWithTheRoomAndThenGiveWayToBuckets() {
    long eightBits = POINTS * 32 * (128 + 1) * 96L;
    assertEquals(new Precomputation(8, true), plan(64, MANY, eightBits));
    assertEquals(new Precomputation(7, true), plan(64, MANY, eightBits - 1));
    Precomputation small = plan(64, MANY, eightBits / 32);
    assertTrue(small.tables() > 1 && !small.lookUp(), small.toString());
  }
}
