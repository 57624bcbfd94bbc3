package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** Every layout of points and scalars means the same rows. */
abstract class LayoutContract {
  private final Backend backend;

  LayoutContract(Backend backend) {
    this.backend = backend;
  }

  @EachPlainRoute
  void eachPairOfLayouts(Group group, Route route) {
    List<Term> terms = terms(12);
    for (PointLayout points : PointLayout.values()) {
      for (ScalarLayout scalars : ScalarLayout.values()) {
        List<Row> rows = terms.stream().map(term -> term.row(group, points, scalars)).toList();
        assertEquals(
            Term.sum(group, terms),
            Msm.on(backend, group, route).fitting(points).of(rows),
            points + " with " + scalars);
      }
    }
  }

  @EachRoute
  void layoutsMixedInOneBatch(Group group, Route route) {
    List<Term> terms = terms(90);
    PointLayout[] points = PointLayout.values();
    ScalarLayout[] scalars = ScalarLayout.values();
    List<Row> rows =
        IntStream.range(0, terms.size())
            .mapToObj(
                i ->
                    terms.get(i).row(group, points[i % points.length], scalars[i % scalars.length]))
            .toList();
    assertEquals(
        Term.sum(group, terms),
        Msm.on(backend, group, route).fitting(PointLayout.EIP2537).of(rows));
  }

  @EachPlainRoute
  void slotsWiderThanAnyLayout(Group group, Route route) {
    PointSpec wide = new PointSpec(group, PointLayout.EIP2537.bytes(group) + 16, true);
    new Msm(backend, route, wide, false).assertSum(terms(33));
  }

  @EachPlainRoute
  void eachScalarLayoutIsReducedOnRequest(Group group, Route route) {
    BigInteger allOnes = BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE);
    for (ScalarLayout layout : ScalarLayout.values()) {
      for (BigInteger stored : List.of(Element.R, Element.R.add(BigInteger.ONE), allOnes)) {
        Element number = Element.of(FieldKind.FR, stored);
        Element value = layout == ScalarLayout.MONTGOMERY ? number.overRadix() : number;
        Row row = Row.of(Affine.generator(group)).withStoredScalar(layout, stored);
        assertEquals(
            Multiples.of(group, value.c0()),
            Msm.on(backend, group, route).reducingScalars().of(List.of(row)),
            layout + " " + stored.toString(16));
      }
    }
  }

  /** With infinity, and both signs of y for one x. */
  private static List<Term> terms(int count) {
    List<Term> terms = Term.random(count);
    terms.set(1, new Term(-terms.get(0).log(), terms.get(1).scalar()));
    for (int row = 3; row < count; row += 7) {
      terms.set(row, terms.get(row).atInfinity());
    }
    return terms;
  }
}
