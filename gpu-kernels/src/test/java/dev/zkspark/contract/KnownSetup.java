package dev.zkspark.contract;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Powers;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Setups whose tau is no secret, so that a commitment is a known multiple of the generator. */
final class KnownSetup {

  private static final Map<Group, List<List<Point>>> TABLES = new ConcurrentHashMap<>();

  private KnownSetup() {}

  static BigInteger tau(Curve curve) {
    return new ModR(curve).draw(new Random(4844));
  }

  static Powers powers(Curve curve, BigInteger tau, int count) {
    ModR modR = new ModR(curve);
    return new Powers(
        curve, list(count, i -> times(curve.g1(), modR.power(tau, i)).toUncompressed()));
  }

  /** Those of {@link #tau}. */
  static byte[] compressedPowers(Group group, int count) {
    BigInteger tau = tau(group.curve());
    return list(count, i -> times(group, ModR.of(group).power(tau, i)).toCompressed());
  }

  /** Polynomial i of Lagrange's basis is w^i (X^n - 1) / (n (X - w^i)). */
  static byte[] compressedLagrangePoints(Curve curve, int logSize) {
    int size = 1 << logSize;
    ModR modR = new ModR(curve);
    BigInteger tau = tau(curve);
    Fr root = modR.root(7, logSize);
    BigInteger vanishing = modR.power(tau, size).subtract(BigInteger.ONE);
    return list(
        size,
        i -> {
          BigInteger node = modR.power(root, i);
          BigInteger divisor = tau.subtract(node).shiftLeft(logSize).modInverse(modR.r());
          return times(curve.g1(), modR.product(node, vanishing, divisor)).toCompressed();
        });
  }

  private static byte[] list(int count, IntFunction<byte[]> point) {
    return Bytes.join(IntStream.range(0, count).mapToObj(point).toList());
  }

  /**
   * As {@link Multiples}, but by the product's own additions, for speed. A fault there would make
   * expected values differ.
   */
  private static Point times(Group group, BigInteger log) {
    List<List<Point>> table =
        TABLES.computeIfAbsent(
            group,
            key -> Multiples.table(Point.infinity(group), Point.generator(group), Point::add));
    return Multiples.lookUp(table, log, Point::add);
  }
}
