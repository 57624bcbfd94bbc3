package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.curve.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each curve operation against the affine law, for every kind of pair and under several Z. */
abstract class CurveContract {
  private final Supplier<ArithmeticProbe> probe;

  CurveContract(Supplier<ArithmeticProbe> probe) {
    this.probe = probe;
  }

  private record Pair(Affine p, Affine q, byte[] limbs) {}

  static Stream<Arguments> operations() {
    return Cases.eachGroupWith(List.of(CurveOp.values()));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("dev.zkspark.contract.CurveContract#operations")
  void agreesWithTheAffineLaw(Group group, CurveOp op) {
    List<Pair> pairs = pairs(group, op);
    List<byte[]> results = probe.get().curve(group, op, pairs.stream().map(Pair::limbs).toList());
    assertEquals(pairs.size(), results.size());
    for (int i = 0; i < pairs.size(); i++) {
      check(op, pairs.get(i).p(), pairs.get(i).q(), results.get(i));
    }
  }

  private static void check(CurveOp op, Affine p, Affine q, byte[] result) {
    Supplier<String> operands = () -> "P = " + p + ", Q = " + q;
    Group group = p.group();
    switch (op) {
      case DOUBLE -> assertEquals(p.plus(p), Affine.fromJacobian(group, result), operands);
      case ADD, ADD_MIXED -> assertEquals(p.plus(q), Affine.fromJacobian(group, result), operands);
      case NEGATE -> assertEquals(p.negate(), Affine.fromJacobian(group, result), operands);
      case TO_AFFINE -> {
        FieldKind kind = Affine.field(group);
        assertEquals(p, Affine.fromJacobian(group, result), operands);
        assertEquals(
            Element.of(kind, p.isInfinity() ? 0 : 1),
            Element.fromLimbs(kind, result, 2 * kind.bytes()),
            operands);
      }
      case EQUALS -> assertArrayEquals(truth(group, p.equals(q)), result, operands);
      case IS_ON_CURVE -> assertArrayEquals(truth(group, p.isOnCurve()), result, operands);
      case IS_IN_SUBGROUP -> assertArrayEquals(truth(group, p.isInSubgroup()), result, operands);
    }
  }

  private static byte[] truth(Group group, boolean holds) {
    return Bytes.flip(new byte[3 * Affine.field(group).bytes()], 0, holds ? 1 : 0);
  }

  private static List<Pair> pairs(Group group, CurveOp op) {
    FieldKind kind = Affine.field(group);
    Random random = new Random(op.ordinal());
    Element one = Element.of(kind, 1);
    List<Affine> points = points(group, op);
    boolean usesQ = op == CurveOp.ADD || op == CurveOp.ADD_MIXED || op == CurveOp.EQUALS;
    List<Pair> pairs = new ArrayList<>();
    for (Affine p : points) {
      for (Affine q : usesQ ? points : List.of(p)) {
        Element z = Element.random(kind, random);
        pairs.add(pair(p, one, q, one));
        pairs.add(pair(p, z, q, Element.random(kind, random)));
        if (usesQ) {
          pairs.add(pair(p, z, q, z.negate()));
          pairs.add(pair(p, one, q, z));
        }
      }
    }
    // Infinity as zeroed memory.
    Affine infinity = Affine.infinity(group);
    pairs.add(pair(infinity, one.times(0), Affine.generator(group), one));
    pairs.add(pair(Affine.generator(group), one, infinity, one.times(0)));
    return pairs;
  }

  private static Pair pair(Affine p, Element zOfP, Affine q, Element zOfQ) {
    return new Pair(p, q, Bytes.join(List.of(p.toJacobian(zOfP), q.toJacobian(zOfQ))));
  }

  private static List<Affine> points(Group group, CurveOp op) {
    Affine generator = Affine.generator(group);

    Affine any = Multiples.of(group, Term.random(group, 1).get(0).scalar());
    Affine sameY = Multiples.of(group, Published.of(group.curve()).lambda());
    List<Affine> points =
        new ArrayList<>(
            List.of(
                Affine.infinity(group), Multiples.of(group, 2), Outsiders.outsideSubgroup(group)));
    List<Affine> signed = new ArrayList<>(List.of(generator, any, sameY));
    if (Outsiders.exist(group)) {
      points.add(any.plus(Outsiders.torsion(group)));
      signed.add(Outsiders.torsion(group));
    }
    signed.forEach(point -> points.addAll(List.of(point, point.negate())));
    if (op == CurveOp.IS_IN_SUBGROUP) {
      Outsiders.ofSmallOrders(group).stream()
          .skip(1)
          .forEach(point -> points.addAll(List.of(point, any.plus(point))));
      Outsiders.curvePoints(group).skip(1).limit(2).forEach(points::add);
    }
    if (op == CurveOp.IS_ON_CURVE) {
      points.add(Outsiders.offCurve(group));
      points.add(new Affine(any.x(), generator.y()));
      points.add(new Affine(any.x(), any.y().times(0)));
    }
    return points;
  }
}
