package dev.zkspark.contract;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The reference's polynomials, lowest coefficient first. */
record Polynomial(ModR modR, List<BigInteger> coefficients) {
  static Polynomial of(ModR modR, int size, IntFunction<BigInteger> coefficient) {
    return new Polynomial(modR, IntStream.range(0, size).mapToObj(coefficient).toList());
  }

  static Polynomial random(ModR modR, int size, long seed) {
    Random random = new Random(seed);
    return of(modR, size, i -> modR.draw(random));
  }

  /** Random ones, with a zero, a constant, a lone top term and all -1 among them. */
  static List<Polynomial> mixed(ModR modR, int size, int count) {
    IntFunction<Polynomial> kind =
        t ->
            switch (t) {
              case 1 -> of(modR, size, i -> BigInteger.ZERO);
              case 3 -> of(modR, size, i -> BigInteger.valueOf(i == 0 ? 5 : 0));
              case 4 -> of(modR, size, i -> BigInteger.valueOf(i == size - 1 ? 1 : 0));
              case 5 -> of(modR, size, i -> modR.r().subtract(BigInteger.ONE));
              default -> random(modR, size, t);
            };
    return IntStream.range(0, count).mapToObj(kind).toList();
  }

  /** Appends all their coefficients. */
  static void append(List<Polynomial> polynomials, VectorSession session) {
    int size = polynomials.get(0).coefficients.size();
    IntConsumer stage =
        row ->
            session
                .scalars()
                .add(
                    ScalarLayout.BIG_ENDIAN,
                    Bytes.bigEndian(
                        polynomials.get(row / size).coefficients.get(row % size), Fr.BYTES));
    Sessions.feed(polynomials.size() * size, session.scalars().capacity(), stage, session::append);
  }

  BigInteger at(BigInteger x) {
    BigInteger value = BigInteger.ZERO;
    for (int i = coefficients.size() - 1; i >= 0; i--) {
      value = value.multiply(x).add(coefficients.get(i)).mod(modR.r());
    }
    return value;
  }

  /** By X^degree - constant, in long division. */
  Polynomial quotient(int degree, BigInteger constant) {
    List<BigInteger> rest = new ArrayList<>(coefficients);
    for (int i = rest.size() - 1; i >= degree; i--) {
      rest.set(i - degree, rest.get(i).multiply(constant).add(rest.get(i - degree)).mod(modR.r()));
    }
    return new Polynomial(modR, rest.subList(degree, rest.size()));
  }
}
