package dev.zkspark.contract;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Multiples of the generators, from a table so that an expected value costs 32 additions. */
final class Multiples {
  private static final int RADIX = 1 << Byte.SIZE;

  private static final Map<Group, List<List<Affine>>> TABLES = new ConcurrentHashMap<>();

  private Multiples() {}

  static Affine of(Group group, long log) {
    return of(group, BigInteger.valueOf(log));
  }

  static Affine of(Group group, BigInteger log) {
    BigInteger reduced = log.mod(Element.R);
    BigInteger opposite = Element.R.subtract(reduced);
    if (opposite.compareTo(reduced) < 0) {
      return of(group, opposite).negate();
    }
    List<List<Affine>> table = TABLES.computeIfAbsent(group, Multiples::table);
    byte[] digits = Bytes.littleEndian(reduced, table.size());
    Affine sum = Affine.infinity(group);
    for (int place = 0; place < digits.length; place++) {
      sum = sum.plus(table.get(place).get(Byte.toUnsignedInt(digits[place])));
    }
    return sum;
  }

  /** Entry j of row i is j 256^i times the generator. */
  private static List<List<Affine>> table(Group group) {
    List<List<Affine>> rows = new ArrayList<>();
    Affine unit = Affine.generator(group);
    while (rows.size() < ScalarLayout.BYTES) {
      List<Affine> row = Stream.iterate(Affine.infinity(group), unit::plus).limit(RADIX).toList();
      rows.add(row);
      unit = unit.plus(row.get(RADIX - 1));
    }
    return rows;
  }
}
