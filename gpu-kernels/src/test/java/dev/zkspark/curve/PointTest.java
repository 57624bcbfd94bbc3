package dev.zkspark.curve;

import static dev.zkspark.field.Numbers.scalar;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.contract.Published;
import dev.zkspark.field.Numbers;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PointTest {
  @Provide
  Arbitrary<BigInteger> scalars() {
    return Arbitraries.of(Curve.values()).flatMap(curve -> Numbers.below(Published.of(curve).r()));
  }

  @Property(seed = "1", tries = 120)
  void multiplesFollowTheirScalars(
      @ForAll Group group, @ForAll("scalars") BigInteger a, @ForAll("scalars") BigInteger b) {
    Point p = multiple(group, a);
    assertSamePoint(multiple(group, a.add(b)), p.add(multiple(group, b)));
    assertSamePoint(multiple(group, a.multiply(b)), p.multiply(scalar(group.curve(), b)));
    assertSamePoint(multiple(group, a.negate()), p.negate());
    assertSamePoint(multiple(group, a.add(a)), p.twice());
    assertEquals(
        scalar(group.curve(), a).equals(scalar(group.curve(), b)), p.equals(multiple(group, b)));
  }

  @Property(seed = "2")
  void anyFlippedBitLeavesTheCurve(@ForAll Group group) {
    byte[] intact = Point.generator(group).twice().toJacobian();
    assertTrue(read(group, intact).isOnCurve());
    for (int bit = 0; bit < intact.length * Byte.SIZE; bit++) {
      byte[] damaged = intact.clone();
      damaged[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
      assertFalse(read(group, damaged).isOnCurve(), "bit " + bit);
    }
  }

  @Property(seed = "3")
  void unreducedCoefficientsLeaveTheCurve(@ForAll Group group, @ForAll boolean infinity) {
    Point point = infinity ? Point.infinity(group) : Point.generator(group).twice();
    Published published = Published.of(group.curve());
    byte[] modulus = Numbers.littleEndian(published.p(), published.fpBytes());
    for (int at = 0; at < point.toJacobian().length; at += modulus.length) {
      byte[] bytes = point.toJacobian();
      int carry = 0;
      for (int i = 0; i < modulus.length; i++) {
        carry += Byte.toUnsignedInt(bytes[at + i]) + Byte.toUnsignedInt(modulus[i]);
        bytes[at + i] = (byte) carry;
        carry >>= Byte.SIZE;
      }
      assertFalse(read(group, bytes).isOnCurve(), "p was added at byte " + at);
    }
  }

  @Property(seed = "4")
  void readsAtAnOffsetInEitherByteOrder(@ForAll Group group) {
    Point point = Point.generator(group).twice();
    for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
      ByteBuffer buffer = ByteBuffer.allocateDirect(300).order(order).put(5, point.toJacobian());
      assertSamePoint(point, Point.fromJacobianUnchecked(group, buffer, 5));
    }
  }

  @Property(seed = "5")
  void survivesSerialization(@ForAll Group group) throws IOException, ClassNotFoundException {
    List<Object> values =
        List.of(
            Point.generator(group).twice(), Point.infinity(group), group.curve().scalars().of(-5));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(values);
    }
    assertEquals(
        values, new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
  }

  @Property(seed = "6")
  void groupsAndCurvesDoNotMix(@ForAll Group group, @ForAll Group other) {
    Point point = Point.generator(group);
    assertEquals(group == other, Point.infinity(group).equals(Point.infinity(other)));
    if (group != other) {
      assertThrows(IllegalArgumentException.class, () -> point.add(Point.generator(other)));
      assertThrows(IllegalArgumentException.class, () -> point.add(Point.infinity(other)));
    }
    if (group.curve() != other.curve()) {
      assertThrows(
          IllegalArgumentException.class, () -> point.multiply(other.curve().scalars().one()));
    }
  }

  private static Point multiple(Group group, BigInteger factor) {
    return Point.generator(group).multiply(scalar(group.curve(), factor));
  }

  private static Point read(Group group, byte[] jacobian) {
    return Point.fromJacobianUnchecked(group, ByteBuffer.wrap(jacobian), 0);
  }

  private static void assertSamePoint(Point expected, Point actual) {
    assertEquals(expected, actual);
    assertEquals(expected.hashCode(), actual.hashCode());
    assertArrayEquals(expected.toUncompressed(), actual.toUncompressed());
  }
}
