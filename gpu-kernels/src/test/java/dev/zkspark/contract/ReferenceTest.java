package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reference is what it claims to be, and the product's constants are the published ones. */
class ReferenceTest {
  @Test
  void theModuliFollowFromEachFamilysParameter() {
    Published bls = Published.of(Curve.BLS12_381);
    assertEquals(bls.atZ(1, 0, -1, 0, 1), bls.r());
    assertEquals(Published.cofactor(Group.BLS12_381_G1).multiply(bls.r()).add(bls.z()), bls.p());
    Published bn = Published.of(Curve.BN254);
    assertEquals(bn.atZ(36, 36, 18, 6, 1), bn.r());
    assertEquals(bn.atZ(36, 36, 24, 6, 1), bn.p());
  }

  @EachGroup
  void theProductHasThePublishedConstants(Group group) {
    Published published = Published.of(group.curve());
    assertEquals(published.p(), group.curve().baseField().modulus());
    assertEquals(published.r(), group.curve().scalars().modulus());
    assertEquals(published.twoAdicity(), group.curve().scalars().maxLogSize());
    assertEquals(Outsiders.exist(group), group.hasCofactor());
    assertEquals(Affine.generator(group), Affine.from(Point.generator(group)));
  }

  @EachGroup
  void theGeneratorHasOrderRAndLambdaKeepsItsY(Group group) {
    Affine generator = Affine.generator(group);
    assertTrue(generator.isOnCurve() && generator.isInSubgroup());
    Affine image = generator.times(Published.of(group.curve()).lambda());
    assertEquals(generator.y(), image.y());
    assertNotEquals(generator.x(), image.x());
  }

  @EachGroup
  void outsidersHaveTheirStatedOrders(Group group) {
    assertEquals(Outsiders.exist(group), !Outsiders.outsideSubgroup(group).isInSubgroup());
    List<Long> orders = Outsiders.smallOrders(group);
    for (int i = 0; i < orders.size(); i++) {
      Affine point = Outsiders.ofSmallOrders(group).get(i);
      BigInteger order = BigInteger.valueOf(orders.get(i));
      assertTrue(order.isProbablePrime(64) && point.isOnCurve() && !point.isInfinity());
      assertEquals(Affine.infinity(group), point.times(order));
    }
  }

  /** BN254's generator is (1, 2), whose y is the smaller, so these can be checked by eye. */
  @ParameterizedTest
  @CsvSource({
    "COMPRESSED, 1, 80, 01",
    "COMPRESSED, -1, c0, 01",
    "COMPRESSED, 0, 40, 00",
    "ARKWORKS_COMPRESSED, 1, 01, 00",
    "ARKWORKS_COMPRESSED, -1, 01, 80",
    "ARKWORKS_COMPRESSED, 0, 00, 40"
  })
  void flagsSitWhereGnarkAndArkworksPutThem(
      PointLayout layout, int log, String first, String last) {
    byte[] bytes = Encodings.point(layout, Multiples.of(Group.BN254_G1, log));
    assertEquals(first + "00".repeat(30) + last, HexFormat.of().formatHex(bytes));
  }

  @EachGroup
  void singlePointsAreWrittenInTheStandardEncoding(Group group) {
    for (int log : new int[] {0, 1, -1, 77, -77}) {
      Point point = Point.generator(group).multiply(ModR.of(group).fr(log));
      Affine expected = Multiples.of(group, log);
      assertArrayEquals(Encodings.point(PointLayout.COMPRESSED, expected), point.toCompressed());
      assertArrayEquals(
          Encodings.point(PointLayout.UNCOMPRESSED, expected), point.toUncompressed());
    }
  }
}
