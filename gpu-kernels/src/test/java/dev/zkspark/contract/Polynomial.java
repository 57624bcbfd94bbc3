package dev.zkspark.contract;

import static dev.zkspark.contract.Element.R;

import dev.zkspark.compute.PolynomialSession;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.field.Fr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The reference's polynomials, lowest coefficient first. */
record Polynomial(List<BigInteger> coefficients) {
  static Polynomial of(int size, IntFunction<BigInteger> coefficient) {
    return new Polynomial(IntStream.range(0, size).mapToObj(coefficient).toList());
  }

  static Polynomial random(int size, long seed) {
    Random random = new Random(seed);
    return of(size, i -> new BigInteger(320, random).mod(R));
  }

  /** Random ones, with a zero, a constant, a lone top term and all -1 among them. */
  static List<Polynomial> mixed(int size, int count) {
    IntFunction<Polynomial> kind =
        t ->
            switch (t) {
              case 1 -> of(size, i -> BigInteger.ZERO);
              case 3 -> of(size, i -> BigInteger.valueOf(i == 0 ? 5 : 0));
              case 4 -> of(size, i -> BigInteger.valueOf(i == size - 1 ? 1 : 0));
              case 5 -> of(size, i -> R.subtract(BigInteger.ONE));
              default -> random(size, t);
            };
    return IntStream.range(0, count).mapToObj(kind).toList();
  }

  /** Submits all their coefficients. */
  static void submit(List<Polynomial> polynomials, PolynomialSession session) {
    int size = polynomials.get(0).coefficients.size();
    IntConsumer stage =
        row ->
            session
                .scalars()
                .add(
                    ScalarLayout.BIG_ENDIAN,
                    Bytes.bigEndian(
                        polynomials.get(row / size).coefficients.get(row % size), Fr.BYTES));
    Sessions.feed(polynomials.size() * size, session.scalars().capacity(), stage, session::submit);
  }

  BigInteger at(BigInteger x) {
    BigInteger value = BigInteger.ZERO;
    for (int i = coefficients.size() - 1; i >= 0; i--) {
      value = value.multiply(x).add(coefficients.get(i)).mod(R);
    }
    return value;
  }

  /** By X^degree - constant, in long division. */
  Polynomial quotient(int degree, BigInteger constant) {
    List<BigInteger> rest = new ArrayList<>(coefficients);
    for (int i = rest.size() - 1; i >= degree; i--) {
      rest.set(i - degree, rest.get(i).multiply(constant).add(rest.get(i - degree)).mod(R));
    }
    return new Polynomial(rest.subList(degree, rest.size()));
  }
}
