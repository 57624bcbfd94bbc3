package dev.zkspark.contract;

import dev.zkspark.compute.Fault;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Points that a back end must refuse. */
final class Outsiders {
  private static final Map<Group, List<Affine>> OF_PRIME_ORDER = new ConcurrentHashMap<>();

  private Outsiders() {}

  /** Whether the group's curve has points outside the group. */
  static boolean exist(Group group) {
    return !Published.cofactor(group).equals(BigInteger.ONE);
  }

  /** The prime factors of the cofactor that fit a long. In G2 one larger prime remains. */
  static List<Long> smallOrders(Group group) {
    return switch (group) {
      case BLS12_381_G1 -> List.of(3L, 11L, 10_177L, 859_267L, 52_437_899L);
      case BLS12_381_G2 -> List.of(13L, 23L, 2713L, 11_953L, 262_069L);
      case BN254_G1 -> List.of();
      case BN254_G2 -> List.of(10_069L, 5_864_401L, 1_875_725_156_269L);
    };
  }

  /** A point of each of the {@link #smallOrders}. */
  static List<Affine> ofSmallOrders(Group group) {
    return OF_PRIME_ORDER.computeIfAbsent(
        group, key -> smallOrders(group).stream().map(order -> ofOrder(group, order)).toList());
  }

  /** A point of the smallest order on the curve, which a random combination hides most often. */
  static Affine torsion(Group group) {
    return ofSmallOrders(group).get(0);
  }

  /** The point that only the last of the group's checks refuses, for {@link #lastFault}. */
  static Affine lastRefused(Group group) {
    return exist(group) ? torsion(group) : offCurve(group);
  }

  static Fault lastFault(Group group) {
    return exist(group) ? Fault.NOT_IN_SUBGROUP : Fault.NOT_ON_CURVE;
  }

  /** The curve point with the smallest x above 0. Where there is a cofactor, its order is not r. */
  static Affine outsideSubgroup(Group group) {
    return curvePoints(group).findFirst().orElseThrow();
  }

  /** The points of the curve whose x is 1, 2 and so on, where there is one. */
  static Stream<Affine> curvePoints(Group group) {
    return smallNumbers(group)
        .filter(x -> Affine.curveAt(x).isSquare())
        .map(x -> new Affine(x, Affine.curveAt(x).squareRoot()));
  }

  /** The generator's image on y^2 = x^3 + 64b. It has order r, so only the curve check stops it. */
  static Affine offCurve(Group group) {
    Affine generator = Affine.generator(group);
    return new Affine(generator.x().times(4), generator.y().times(8));
  }

  /** An x that no curve point has. */
  static Element impossibleX(Group group) {
    return smallNumbers(group).filter(x -> !Affine.curveAt(x).isSquare()).findFirst().orElseThrow();
  }

  private static Stream<Element> smallNumbers(Group group) {
    return Stream.iterate(1, x -> x + 1).map(x -> Element.of(Affine.field(group), x));
  }

  /** Clears every other prime from the order of a curve point. */
  private static Affine ofOrder(Group group, long order) {
    BigInteger prime = BigInteger.valueOf(order);
    BigInteger all = Published.cofactor(group).multiply(ModR.of(group).r());
    BigInteger others = all.divide(all.gcd(prime.pow(2)));
    return curvePoints(group)
        .map(point -> point.times(others))
        .filter(point -> !point.isInfinity())
        .findFirst()
        .orElseThrow();
  }
}
