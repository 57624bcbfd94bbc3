package dev.zkspark.contract;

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
record Signal(Kind kind, List<BigInteger> period, List<byte[]> encodings) {
  private static final int PERIOD = 61;

  private static final Map<Kind, Signal> VARIED = new ConcurrentHashMap<>();

  static Signal of(Kind kind, List<BigInteger> period) {
    return new Signal(kind, period, period.stream().map(kind::encode).toList());
  }

  static Signal of(Kind kind, long... period) {
    return of(kind, Arrays.stream(period).mapToObj(BigInteger::valueOf).toList());
  }

  /** Random values, with a zero, r - 1, and equal and opposite neighbours among them. */
  static Signal varied(Kind kind) {
    return VARIED.computeIfAbsent(
        kind,
        key -> {
          ModR modR = kind.modR();
          Random random = new Random(PERIOD);
          List<BigInteger> values =
              new ArrayList<>(Stream.generate(() -> modR.draw(random)).limit(PERIOD).toList());
          values.set(5, BigInteger.ZERO);
          values.set(6, modR.r().subtract(ONE));
          values.set(9, values.get(8));
          values.set(11, modR.r().subtract(values.get(10)));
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
    ModR modR = kind.modR();
    int periods = count / period.size();
    BigInteger rest = horner(first, count % period.size(), x);
    if (periods == 0) {
      return rest;
    }
    BigInteger ratio = modR.power(x, period.size());
    BigInteger last = modR.power(ratio, periods);
    BigInteger geometricSum =
        ratio.equals(ONE)
            ? BigInteger.valueOf(periods)
            : modR.product(last.subtract(ONE), ratio.subtract(ONE).modInverse(modR.r()));
    return modR.product(horner(first, period.size(), x), geometricSum)
        .add(modR.product(last, rest))
        .mod(modR.r());
  }

  private BigInteger horner(long first, int count, BigInteger x) {
    ModR modR = kind.modR();
    BigInteger sum = BigInteger.ZERO;
    for (int j = count - 1; j >= 0; j--) {
      sum = sum.multiply(x).add(value(first + j)).mod(modR.r());
    }
    return sum;
  }
}
