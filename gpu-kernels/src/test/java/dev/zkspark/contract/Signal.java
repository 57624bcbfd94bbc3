package dev.zkspark.contract;

import static dev.zkspark.contract.Element.R;
import static dev.zkspark.contract.Scalars.power;
import static dev.zkspark.contract.Scalars.product;
import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Elements that repeat with a short period, so that any number of them is quick to stage and has a
 * transform in closed form. An odd period tells apart any two indexes that differ in one bit.
 */
record Signal(ElementKind kind, List<BigInteger> period, List<byte[]> encodings) {
  private static final int PERIOD = 61;

  private static final Map<ElementKind, Signal> VARIED = new ConcurrentHashMap<>();

  static Signal of(ElementKind kind, List<BigInteger> period) {
    return new Signal(kind, period, period.stream().map(kind::encode).toList());
  }

  static Signal of(ElementKind kind, long... period) {
    return of(kind, Arrays.stream(period).mapToObj(BigInteger::valueOf).toList());
  }

  /** Random values, with a zero, r - 1, and equal and opposite neighbours among them. */
  static Signal varied(ElementKind kind) {
    return VARIED.computeIfAbsent(
        kind,
        key -> {
          Random random = new Random(PERIOD);
          List<BigInteger> values =
              new ArrayList<>(
                  Stream.generate(() -> new BigInteger(320, random).mod(R)).limit(PERIOD).toList());
          values.set(5, BigInteger.ZERO);
          values.set(6, R.subtract(ONE));
          values.set(9, values.get(8));
          values.set(11, R.subtract(values.get(10)));
          return of(kind, values);
        });
  }

  BigInteger value(long index) {
    return period.get((int) (index % period.size()));
  }

  byte[] encoded(long index) {
    return encodings.get((int) (index % period.size()));
  }

  /** The sum of value(first + j) x^j over j below {@code count}. */
  BigInteger evaluate(long first, int count, BigInteger x) {
    int periods = count / period.size();
    BigInteger rest = horner(first, count % period.size(), x);
    if (periods == 0) {
      return rest;
    }
    BigInteger ratio = power(x, period.size());
    BigInteger last = power(ratio, periods);
    BigInteger geometricSum =
        ratio.equals(ONE)
            ? BigInteger.valueOf(periods)
            : product(last.subtract(ONE), ratio.subtract(ONE).modInverse(R));
    return product(horner(first, period.size(), x), geometricSum).add(product(last, rest)).mod(R);
  }

  private BigInteger horner(long first, int count, BigInteger x) {
    BigInteger sum = BigInteger.ZERO;
    for (int j = count - 1; j >= 0; j--) {
      sum = sum.multiply(x).add(value(first + j)).mod(R);
    }
    return sum;
  }
}
