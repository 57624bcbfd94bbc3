package dev.zkspark.job.bench;

import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.known.RandomScalars;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A seeded circuit of 2^logSize wires, whose constraints fill a domain of that size.
 *
 * <p>A witness is the powers 1, x, 1/x, x^2, 1/x^2, ... of any x, so it can be streamed. In each
 * constraint, one of A and B has only odd wires and the other only even wires. The product of two
 * such wires is again a wire, and C is A times B, multiplied out.
 *
 * @param publics how many of the wires are public signals
 */
public record SyntheticCircuit(Curve curve, int logSize, int publics, long seed)
    implements Serializable {
  /** A wire that is near another is at most twice this many places after it. */
  private static final int NEAR = 16;

  /** An odd number near 2^32 over the golden ratio, whose multiples scatter evenly. */
  private static final int SCATTER = 0x9e3779b1;

  private static final int FULL_SIZE_ONE_IN = 32;
  private static final int[] SMALL_COEFFICIENTS = {1, 1, 1, -1, -1, 2, -3, 256};

  /** Refuses a size that leaves no room for a constraint. */
  public SyntheticCircuit {
    if (logSize < 1 || logSize >= Integer.SIZE - 1 || publics < 0 || publics + 1 >= 1 << logSize) {
      throw new IllegalArgumentException(
          "no circuit has 2^%s wires and %s public signals".formatted(logSize, publics));
    }
  }

  /** The length of a witness. */
  public int wires() {
    return 1 << logSize;
  }

  /** Setup adds a row for the constant and one for each public signal, which fills the domain. */
  public int constraints() {
    return wires() - publics - 1;
  }

  /** The public signals of one of the witnesses. */
  public List<Fr> signals(int witness) {
    Fr x = base(witness);
    Fr inverse = x.inverse();
    return IntStream.rangeClosed(1, publics)
        .mapToObj(wire -> exponent(wire) > 0 ? x.pow(exponent(wire)) : inverse.pow(-exponent(wire)))
        .toList();
  }

  /** The x whose powers are one of the witnesses. */
  Fr base(int witness) {
    return new RandomScalars(curve, seed).element(witness);
  }

  /**
   * The coefficients of A, B and C, by wire. Each private wire is the first in one row's A. A
   * permutation gives the first in B, so that next to no point of the key is infinity.
   */
  List<Map<Integer, Fr>> constraint(int row) {
    SplittableRandom random = new SplittableRandom(seed * SCATTER + row);
    int own = publics + 1 + row;
    Map<Integer, Fr> a = terms(random, own, own + 2 * random.nextInt(1, NEAR));
    Map<Integer, Fr> b = terms(random, own * SCATTER + 1, own + 2 * random.nextInt(NEAR) + 1);
    Map<Integer, Fr> c = new TreeMap<>();
    a.forEach(
        (i, ofI) -> b.forEach((j, ofJ) -> c.merge(product(i, j), ofI.multiply(ofJ), Fr::add)));
    return List.of(a, b, c);
  }

  /** A term for the first wire, and half of the time one for the second. */
  private Map<Integer, Fr> terms(SplittableRandom random, int first, int second) {
    Map<Integer, Fr> terms = new TreeMap<>();
    terms.put(Math.floorMod(first, wires()), coefficient(random));
    if (random.nextBoolean()) {
      terms.put(Math.floorMod(second, wires()), coefficient(random));
    }
    return terms;
  }

  private Fr coefficient(SplittableRandom random) {
    return random.nextInt(FULL_SIZE_ONE_IN) == 0
        ? new RandomScalars(curve, seed).element(random.nextLong())
        : curve.scalars().of(SMALL_COEFFICIENTS[random.nextInt(SMALL_COEFFICIENTS.length)]);
  }

  private static int exponent(int wire) {
    return wire % 2 == 1 ? (wire + 1) / 2 : -wire / 2;
  }

  /** The wire whose value is the product of two wires' values. */
  private static int product(int first, int second) {
    int exponent = exponent(first) + exponent(second);
    return exponent > 0 ? 2 * exponent - 1 : -2 * exponent;
  }
}
