package dev.zkspark.pairing;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PairingTest {
  private static final Point G1 = Point.generator(Group.G1);
  private static final Point G2 = Point.generator(Group.G2);

  private final Random random = new Random(12);

  @Test
  void pairingsAreEqualExactlyWhenProductsOfLogarithmsAre() {
    for (int round = 0; round < 3; round++) {
      Fr a = scalar();
      Fr b = scalar();
      Fr c = scalar();
      Fr d = a.multiply(b).multiply(c.inverse());
      Point a1 = G1.multiply(a);
      Point a2 = G2.multiply(b);
      assertTrue(Pairing.areEqual(a1, a2, G1.multiply(c), G2.multiply(d)));
      assertFalse(Pairing.areEqual(a1, a2, G1.multiply(c), G2.multiply(d.add(Fr.ONE))));
    }
  }

  @Test
  void generatorsPairToNeitherOneNorTheirOwnInverse() {
    assertFalse(Pairing.areEqual(G1, G2, Point.infinity(Group.G1), G2));
    assertFalse(Pairing.areEqual(G1, G2, G1.negate(), G2));
    assertTrue(Pairing.areEqual(G1, G2, G1.negate(), G2.negate()));
  }

  @Test
  void infinityPairsToOne() {
    assertTrue(Pairing.areEqual(Point.infinity(Group.G1), G2, G1, Point.infinity(Group.G2)));
  }

  @Test
  void groupsInTheWrongOrderAreRefused() {
    assertThrows(IllegalArgumentException.class, () -> Pairing.areEqual(G2, G1, G1, G2));
  }

  private Fr scalar() {
    byte[] bytes = new byte[Fr.BYTES];
    random.nextBytes(bytes);
    return Fr.fromBigEndianReduced(bytes);
  }
}
