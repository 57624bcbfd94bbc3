package dev.zkspark.contract;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.polynomial.Powers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Setups whose tau is no secret, so that a commitment is a known multiple of the generator. */
final class KnownSetup {
  static final BigInteger TAU = Scalars.number(Scalars.random(4844));

  private static final List<byte[]> POWERS = new ArrayList<>();

  private KnownSetup() {}

  /** Those of {@link #TAU}. */
  static synchronized Powers powers(int count) {
    while (POWERS.size() < count) {
      POWERS.add(times(Group.G1, Scalars.power(TAU, POWERS.size())).toUncompressed());
    }
    return new Powers(Bytes.join(POWERS.subList(0, count)));
  }

  static Powers powers(BigInteger tau, int count) {
    return tau.equals(TAU)
        ? powers(count)
        : new Powers(list(count, i -> times(Group.G1, Scalars.power(tau, i)).toUncompressed()));
  }

  static byte[] compressedPowers(Group group, int count) {
    return list(count, i -> times(group, Scalars.power(TAU, i)).toCompressed());
  }

  /** Polynomial i of Lagrange's basis is w^i (X^n - 1) / (n (X - w^i)). */
  static byte[] compressedLagrangePoints(int logSize) {
    int size = 1 << logSize;
    Fr root = Scalars.root(7, logSize);
    BigInteger vanishing = Scalars.power(TAU, size).subtract(BigInteger.ONE);
    return list(
        size,
        i -> {
          BigInteger node = Scalars.power(root, i);
          BigInteger divisor = TAU.subtract(node).shiftLeft(logSize).modInverse(Element.R);
          return times(Group.G1, Scalars.product(node, vanishing, divisor)).toCompressed();
        });
  }

  private static byte[] list(int count, IntFunction<byte[]> point) {
    return Bytes.join(IntStream.range(0, count).parallel().mapToObj(point).toList());
  }

  /**
   * By the product's own arithmetic, for speed. A fault there would make expected values differ.
   */
  private static Point times(Group group, BigInteger log) {
    return Point.generator(group).multiply(Scalars.fr(log));
  }
}
