package dev.zkspark.contract;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A scalar times the point whose logarithm is {@code log}. Known logarithms make the expected sum
 * of any number of terms a single multiple of the generator, and drawing them from a small pool
 * makes equal and opposite points meet often.
 */
record Term(int log, BigInteger scalar) {
  private static final int LARGEST_LOG = 1000;

  private static final Map<PoolKey, byte[]> POOL = new ConcurrentHashMap<>();

  private record PoolKey(Group group, PointLayout layout, int log) {}

  /** Terms with finite points, which depend on {@code count} alone. */
  static List<Term> random(Group group, int count) {
    Random random = new Random(count);
    return Stream.generate(() -> random(group, random))
        .limit(count)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  static Term random(Group group, Random random) {
    return new Term(randomLog(random), ModR.of(group).draw(random));
  }

  private static int randomLog(Random random) {
    int log = 1 + random.nextInt(LARGEST_LOG);
    return random.nextBoolean() ? log : -log;
  }

  /** One random point for each scalar. */
  static List<Term> withScalars(List<BigInteger> scalars) {
    Random random = new Random(scalars.size());
    return scalars.stream().map(scalar -> new Term(randomLog(random), scalar)).toList();
  }

  static BigInteger logOfSum(List<Term> terms) {
    return terms.stream()
        .map(term -> term.scalar.multiply(BigInteger.valueOf(term.log)))
        .reduce(BigInteger.ZERO, BigInteger::add);
  }

  static Affine sum(Group group, List<Term> terms) {
    return Multiples.of(group, logOfSum(terms));
  }

  static List<Row> rows(Group group, List<Term> terms) {
    return terms.stream()
        .map(term -> term.row(group))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  Term opposite() {
    return new Term(-log, scalar);
  }

  Term atInfinity() {
    return new Term(0, scalar);
  }

  Row row(Group group) {
    return row(group, PointLayout.UNCOMPRESSED, ScalarLayout.BIG_ENDIAN);
  }

  Row row(Group group, PointLayout pointLayout, ScalarLayout scalarLayout) {
    byte[] point =
        POOL.computeIfAbsent(
            new PoolKey(group, pointLayout, log),
            key -> Encodings.point(pointLayout, Multiples.of(group, log)));
    return new Row(
        pointLayout, point, scalarLayout, Encodings.scalar(group.curve(), scalarLayout, scalar));
  }
}
