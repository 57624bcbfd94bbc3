package dev.zkspark.job.ceremony;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Zkey;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.lists.Coset;
import dev.zkspark.lists.ListSums;
import dev.zkspark.lists.RandomWeights;
import dev.zkspark.lists.Sum;
import dev.zkspark.pairing.Pairing;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Compares the lists of a Groth16 key with what they should be. Contributions divide the lists L
 * and H by delta, and leave the rest alone.
 */
final class KeyLists {
  /** The sections that no contribution changes, by id, with their names in messages. */
  private static final SortedMap<Integer, String> FIXED =
      new TreeMap<>(
          Map.of(
              PointList.IC.section(),
              "list ic",
              Zkey.COEFFICIENTS,
              "list of coefficients",
              PointList.A.section(),
              "list a",
              PointList.B_G1.section(),
              "list b_g1",
              PointList.B_G2.section(),
              "list b_g2"));

  private KeyLists() {}

  /**
   * Finds the first fixed section whose bytes are not those expected.
   *
   * @param found gives a section's body, by its id
   */
  static Optional<String> firstDifferent(
      IntFunction<Segment> found,
      IntFunction<List<Segment>> expected,
      OverallProgress.Phase phase) {
    DoubleConsumer done =
        phase.counter(FIXED.keySet().stream().mapToDouble(id -> found.apply(id).length()).sum());
    return FIXED.entrySet().stream()
        .filter(each -> !areEqual(found.apply(each.getKey()), expected.apply(each.getKey()), done))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static boolean areEqual(Segment found, List<Segment> expected, DoubleConsumer done) {
    AtomicBoolean equal = new AtomicBoolean(found.length() == Segment.total(expected));
    try (Pipeline<RowRange> chunks =
        new Pipeline<>(
            Pipeline.FEEDING_THREADS, range -> {}, range -> done.accept((double) range.size()))) {
      long offset = 0;
      for (int i = 0; i < expected.size() && equal.get(); i++) {
        Segment part = expected.get(i);
        Segment twin = found.slice(offset, part.length());
        offset += part.length();
        chunks.add(
            part.length(),
            Pipeline.CHUNK_BYTES,
            range -> {
              if (!Arrays.equals(Pipeline.read(part, range), Pipeline.read(twin, range))) {
                equal.set(false);
              }
              return range;
            });
      }
      chunks.drain();
    }
    return equal.get();
  }

  /**
   * That one sum of points times {@code delta} equals another times {@code formerDelta}. Each is
   * the total of some weighted sums.
   */
  record Equation(String list, List<Sum> found, Point delta, List<Sum> former, Point formerDelta) {
    /** For a list that should be a former one, given in consecutive parts, point by point. */
    static Equation ofPoints(Records list, Point delta, List<Records> former, Point formerDelta) {
      RandomWeights weights = RandomWeights.draw(delta.group().curve());
      List<Sum> parts = new ArrayList<>();
      long first = 0;
      for (Records part : former) {
        parts.add(new Sum(part, weights.powersFrom(first)));
        first += part.count();
      }
      return new Equation(
          list.name(), List.of(new Sum(list, weights.powers())), delta, parts, formerDelta);
    }

    /**
     * For the list H, against the powers P of tau. A prover's quotient q has n - 1 coefficients, so
     * only that much of H is checked. Keys that have passed through bellman differ in the rest.
     *
     * <p>The test takes the q whose coefficients are z^j. The sum of z^j (P_(n+j) - P_j) commits to
     * q(X) (X^n - 1). So must H, weighted with that product's values on the prover's coset. At x =
     * s w^i, the value is (s^n - 1) (1 - (z x)^(n-1)) / (1 - z x), where x^(n-1) = s^(n-1) / w^i.
     * Each of the numerator's two terms is one sum.
     */
    static Equation ofQuotient(Records h, Point delta, Records powers) {
      Curve curve = delta.group().curve();
      ScalarField field = curve.scalars();
      long n = h.count();
      int logSize = Long.numberOfTrailingZeros(n);
      Fr one = field.one();
      Fr root = new Coset(logSize, one).root();
      Fr shift = new Groth16Quotient(curve, logSize).shift();
      RandomWeights weights = RandomWeights.draw(curve);
      Fr pole = weights.z().multiply(shift);
      Fr vanishing = shift.pow(n).subtract(one);
      Fr tail = vanishing.multiply(pole.pow(n - 1)).negate();
      Weights negated =
          new Weights(0, logSize, Order.NATURAL, one.negate(), one, weights.z(), field.zero(), one);
      return new Equation(
          h.name(),
          List.of(
              new Sum(h, new Weights(0, logSize, Order.NATURAL, vanishing, one, one, pole, root)),
              new Sum(
                  h,
                  new Weights(0, logSize, Order.NATURAL, tail, one, root.inverse(), pole, root))),
          delta,
          List.of(
              new Sum(powers, new RowRange(n, 2 * n - 1), weights.powers()),
              new Sum(powers, new RowRange(0, n - 1), negated)),
          Point.generator(curve.g2()));
    }
  }

  /** Finds the list of the first equation that fails. All their sums are one Spark job. */
  static Optional<String> firstUnequal(List<Equation> equations, ListSums cluster) {
    List<Sum> sums = new ArrayList<>();
    equations.forEach(each -> Stream.of(each.found(), each.former()).forEach(sums::addAll));
    Iterator<Point> values = cluster.of(sums).iterator();
    for (Equation each : equations) {
      Point zero = Point.infinity(each.delta().group().curve().g1());
      Point found = each.found().stream().map(sum -> values.next()).reduce(zero, Point::add);
      Point former = each.former().stream().map(sum -> values.next()).reduce(zero, Point::add);
      if (!Pairing.areEqual(found, each.delta(), former, each.formerDelta())) {
        return Optional.of(each.list());
      }
    }
    return Optional.empty();
  }
}
