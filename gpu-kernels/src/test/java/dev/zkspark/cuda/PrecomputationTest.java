package dev.zkspark.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrecomputationTest {
  private static final int POINTS = 4096;
  private static final long AMPLE = 1L << 34;
  private static final long MANY = 1_000_000;

  private static Precomputation plan(int sums, long uses, long room) {
    return Precomputation.cheapest(set(Group.BLS12_381_G1, sums, uses), room);
  }

  private static BasesSpec set(Group group, int sums, long uses) {
    return new BasesSpec(PointSpec.of(group, false), POINTS, sums, uses);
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

  @Test
  void setsThatAreResidentTogetherShareTheRoomWhateverTheirOrder() {
    BasesSpec often = set(Group.BN254_G1, 1, MANY);
    BasesSpec seldom = set(Group.BN254_G1, 1, 1024);
    long bare = POINTS * 64L;
    long alone = Precomputation.share(List.of(often), AMPLE).get(0).bytes();
    assertTrue(alone > bare && Precomputation.share(List.of(seldom), AMPLE).get(0).bytes() > bare);
    List<BasesPlan> plans = List.of(new BasesPlan(often, alone), new BasesPlan(seldom, bare));
    assertEquals(plans, Precomputation.share(List.of(often, seldom), alone + bare));
    assertEquals(
        List.of(plans.get(1), plans.get(0)),
        Precomputation.share(List.of(seldom, often), alone + bare));
  }
}
