package dev.zkspark.curve;

import static dev.zkspark.field.Numbers.scalar;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.field.FpEncoding;
import dev.zkspark.field.Fr;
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
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PointTest {
  @Provide
  Arbitrary<BigInteger> scalars() {
    return Numbers.below(Numbers.R);
  }

  @Property(seed = "1", tries = 60)
  void multiplesFollowTheirScalars(
      @ForAll Group group, @ForAll("scalars") BigInteger a, @ForAll("scalars") BigInteger b) {
    Point p = multiple(group, a);
    assertSamePoint(multiple(group, a.add(b)), p.add(multiple(group, b)));
    assertSamePoint(multiple(group, a.multiply(b)), p.multiply(scalar(b)));
    assertSamePoint(multiple(group, a.negate()), p.negate());
    assertSamePoint(multiple(group, a.add(a)), p.twice());
    assertEquals(a.equals(b), p.equals(multiple(group, b)));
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
    byte[] modulus = Numbers.littleEndian(Numbers.P, FpEncoding.BYTES);
    for (int at = 0; at < point.toJacobian().length; at += FpEncoding.BYTES) {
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
    List<Object> values = List.of(Point.generator(group).twice(), Point.infinity(group), Fr.of(-5));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(values);
    }
    assertEquals(
        values, new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
  }

  @Example
  void groupsDoNotMix() {
    assertNotEquals(Point.infinity(Group.G1), Point.infinity(Group.G2));
    assertThrows(
        IllegalArgumentException.class,
        () -> Point.generator(Group.G1).add(Point.generator(Group.G2)));
  }

  private static Point multiple(Group group, BigInteger factor) {
    return Point.generator(group).multiply(scalar(factor));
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
