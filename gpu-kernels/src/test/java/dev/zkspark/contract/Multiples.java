package dev.zkspark.contract;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Multiples of the generators, from a table so that an expected value costs 32 additions. */
final class Multiples {
  private static final int RADIX = 1 << Byte.SIZE;

  private static final Map<Group, List<List<Affine>>> TABLES = new ConcurrentHashMap<>();

  /** Most expected values recur, by another route or in another order. */
  private static final Map<Map.Entry<Group, BigInteger>, Affine> KNOWN = new ConcurrentHashMap<>();

  private Multiples() {}

  static Affine of(Group group, long log) {
    return of(group, BigInteger.valueOf(log));
  }

  static Affine of(Group group, BigInteger log) {
    BigInteger r = ModR.of(group).r();
    BigInteger reduced = log.mod(r);
    BigInteger opposite = r.subtract(reduced);
    if (opposite.compareTo(reduced) < 0) {
      return of(group, opposite).negate();
    }
    List<List<Affine>> table =
        TABLES.computeIfAbsent(
            group, key -> table(Affine.infinity(group), Affine.generator(group), Affine::plus));
    return KNOWN.computeIfAbsent(
        Map.entry(group, reduced), key -> lookUp(table, reduced, Affine::plus));
  }

  /** Entry j of row i is j 256^i times the generator. */
  static <P> List<List<P>> table(P infinity, P generator, BinaryOperator<P> add) {
    List<List<P>> rows = new ArrayList<>();
    P unit = generator;
    while (rows.size() < ScalarLayout.BYTES) {
      P step = unit;
      List<P> row = Stream.iterate(infinity, sum -> add.apply(sum, step)).limit(RADIX).toList();
      rows.add(row);
      unit = add.apply(unit, row.get(RADIX - 1));
    }
    return rows;
  }

  static <P> P lookUp(List<List<P>> table, BigInteger log, BinaryOperator<P> add) {
    byte[] digits = Bytes.littleEndian(log, table.size());
    return IntStream.range(0, digits.length)
        .mapToObj(place -> table.get(place).get(Byte.toUnsignedInt(digits[place])))
        .reduce(add)
        .orElseThrow();
  }
}
