package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Every layout of points and scalars means the same rows. */
abstract class LayoutContract {
  private final Backend backend;

  LayoutContract(Backend backend) {
    this.backend = backend;
  }

  @EachPlainRoute
  void eachPairOfLayouts(Group group, Route route) {
    List<Term> terms = terms(group, 12);
    for (PointLayout points : Encodings.layouts(group)) {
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
    List<Term> terms = terms(group, 90);
    List<PointLayout> points = Encodings.layouts(group);
    ScalarLayout[] scalars = ScalarLayout.values();
    List<Row> rows =
        IntStream.range(0, terms.size())
            .mapToObj(
                i ->
                    terms
                        .get(i)
                        .row(
                            group,
                            points.get(i % points.size()),
                            scalars[i / points.size() % scalars.length]))
            .toList();
    assertEquals(
        Term.sum(group, terms),
        Msm.on(backend, group, route).fitting(Encodings.widest(group)).of(rows));
  }

  @EachPlainRoute
  void slotsWiderThanAnyLayout(Group group, Route route) {
    PointSpec wide = new PointSpec(group, Encodings.widest(group).bytes(group) + 16, true);
    new Msm(backend, route, wide, false).assertSum(terms(group, 33));
  }

  @EachPlainRoute
  void eachScalarLayoutIsReducedOnRequest(Group group, Route route) {

    for (ScalarLayout layout : ScalarLayout.values()) {
      for (BigInteger stored : EdgeValues.unreducedScalars(group.curve())) {
        Element number = Element.of(FieldKind.ofScalars(group.curve()), stored);
        Element value = layout == ScalarLayout.MONTGOMERY ? number.overRadix() : number;
        Row row = Row.of(Affine.generator(group)).withStoredScalar(layout, stored);
        assertEquals(
            Multiples.of(group, value.c0()),
            Msm.on(backend, group, route).reducingScalars().of(List.of(row)),
            layout + " " + stored.toString(16));
      }
    }
  }

  /**
   * Versions of arkworks differ on whether an uncompressed point has a sign, and on infinity's y.
   */
  @EachPlainRoute
  void everyVersionOfArkworksIsRead(Group group, Route route) {
    PointLayout layout = PointLayout.ARKWORKS_UNCOMPRESSED;
    Affine generator = Affine.generator(group);
    Affine larger = generator.y().isLargerHalf() ? generator : generator.negate();
    Affine infinity = Affine.infinity(group);
    BiFunction<Affine, Integer, List<Row>> flagged =
        (numbers, flags) -> {
          byte[] bytes = Encodings.point(PointLayout.LITTLE_ENDIAN, numbers);
          return List.of(Row.of(layout, Encodings.Flags.ARKWORKS.set(bytes, flags)));
        };
    Msm msm = Msm.on(backend, group, route);
    assertEquals(larger, msm.of(flagged.apply(larger, 0)));
    assertEquals(larger, msm.of(flagged.apply(larger, 0x80)));
    assertEquals(larger.negate(), msm.of(flagged.apply(larger.negate(), 0)));
    for (int y : new int[] {0, 1}) {
      Affine numbers = new Affine(infinity.x(), Element.of(Affine.field(group), y));
      assertEquals(infinity, msm.of(flagged.apply(numbers, 0x40)), "y = " + y);
    }
  }

  /** With infinity, and both signs of y for one x. */
  private static List<Term> terms(Group group, int count) {
    List<Term> terms = Term.random(group, count);
    terms.set(1, new Term(-terms.get(0).log(), terms.get(1).scalar()));
    for (int row = 3; row < count; row += 7) {
      terms.set(row, terms.get(row).atInfinity());
    }
    return terms;
  }
}
