package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each field operation against BigInteger, at edge values and at random ones. */
abstract class FieldContract {
  private static final int RANDOM_ROWS = 100;
  private static final int MOST_PAIRS = 20_000;

  private final Supplier<ArithmeticProbe> probe;

  FieldContract(Supplier<ArithmeticProbe> probe) {
    this.probe = probe;
  }

  private record Operands(Element a, Element b, Element c, Element d) {
    byte[] toLimbs(Map<Element, byte[]> known) {
      return Bytes.join(
          Stream.of(a, b, c, d)
              .map(value -> known.computeIfAbsent(value, Element::toLimbs))
              .toList());
    }
  }

  static Stream<Arguments> operations() {
    return Cases.pairs(
        Stream.of(FieldKind.values()).filter(kind -> Cases.curves().contains(kind.curve())),
        List.of(FieldOp.values()));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("dev.zkspark.contract.FieldContract#operations")
  void agreesWithBigInteger(FieldKind kind, FieldOp op) {
    List<Operands> rows = operands(kind, op);
    Map<Element, byte[]> known = new HashMap<>();
    List<byte[]> results =
        probe.get().field(kind, op, rows.stream().map(row -> row.toLimbs(known)).toList());
    assertEquals(rows.size(), results.size());
    for (int i = 0; i < rows.size(); i++) {
      Element result = Element.fromLimbs(kind, results.get(i), 0);
      // Either root will do, so roots are compared by their squares.
      assertEquals(
          expected(op, rows.get(i)),
          op == FieldOp.SQUARE_ROOT ? result.square() : result,
          rows.get(i)::toString);
    }
  }

  private static Element expected(FieldOp op, Operands row) {
    Element a = row.a();
    Element b = row.b();
    return switch (op) {
      case ADD -> a.plus(b);
      case SUBTRACT -> a.minus(b);
      case NEGATE -> a.negate();
      case TWICE -> a.times(2);
      case THRICE -> a.times(3);
      case MULTIPLY -> a.times(b);
      case SQUARE -> a.times(a);
      case SUM_OF_PRODUCTS -> a.times(b).plus(row.c().times(row.d()));
      case DIFFERENCE_OF_PRODUCTS -> a.times(b).minus(row.c().times(row.d()));
      case POWER -> a.power(b.timesRadix().c0());
      case INVERSE -> a.inverse();
      case SQUARE_ROOT -> a.times(truth(a.kind(), a.isSquare()));
      case TO_MONTGOMERY -> a.timesRadix();
      case FROM_MONTGOMERY -> a.overRadix();
      case IS_ZERO -> truth(a.kind(), a.isZero());
      case EQUALS -> truth(a.kind(), a.equals(b));
      case IS_LARGER_HALF -> truth(a.kind(), a.isLargerHalf());
    };
  }

  private static Element truth(FieldKind kind, boolean holds) {
    return Element.of(kind, holds ? 1 : 0);
  }

  private static List<Operands> operands(FieldKind kind, FieldOp op) {
    Random random = new Random(op.ordinal());
    List<Element> values = new ArrayList<>(EdgeValues.of(kind));
    Stream.generate(() -> Element.random(kind, random)).limit(RANDOM_ROWS).forEach(values::add);
    Supplier<Element> any = () -> values.get(random.nextInt(values.size()));
    List<Operands> rows = new ArrayList<>();
    for (Element a : values) {
      rows.add(new Operands(a, a, a, a));
      if (op == FieldOp.SQUARE_ROOT) {
        rows.add(new Operands(a.square(), a, a, a));
      } else if (op == FieldOp.POWER) {
        rows.add(new Operands(any.get(), a, a, a));
      } else if (takesSeveralOperands(op)) {
        rows.add(new Operands(a, a.negate(), a, a));
        rows.add(new Operands(a, a, a.negate(), a));
        for (int i = 0; i < MOST_PAIRS / values.size(); i++) {
          rows.add(new Operands(a, any.get(), any.get(), any.get()));
        }
      }
    }
    return rows;
  }

  private static boolean takesSeveralOperands(FieldOp op) {
    return switch (op) {
      case ADD, SUBTRACT, MULTIPLY, SUM_OF_PRODUCTS, DIFFERENCE_OF_PRODUCTS, EQUALS -> true;
      default -> false;
    };
  }
}
