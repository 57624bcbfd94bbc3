package dev.zkspark.protocol;

import dev.zkspark.compute.Order;
import dev.zkspark.field.Fr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a blob's cells lie (EIP-7594). End to end they are its polynomial's values on a domain of
 * twice the blob's size, in bit-reversed order. So cell k holds the values at the 64 roots of X^64
 * - a_k, where a_k is a root of unity of order 128.
 */
final class Cells {
  static final int ELEMENTS = Blobs.FK20.cellSize();
  static final int LOG_COUNT = Integer.numberOfTrailingZeros(Blobs.CELLS);
  static final Domain DOMAIN = domain(Blobs.DOMAIN.logSize() + 1);

  /** The roots of unity of order 128, in natural order. */
  static final List<Fr> ROOTS = roots();

  private static final byte[] ZEROS = new byte[Blobs.CELL_BYTES];

  private Cells() {}

  /** The domain of 2^logSize points in the blobs' family. */
  static Domain domain(int logSize) {
    return new Domain(Blobs.DOMAIN.field(), Blobs.DOMAIN.rootBase(), logSize);
  }

  /** The place of a cell's a_k among the {@link #ROOTS}. */
  static int exponent(int cell) {
    return (int) Order.BIT_REVERSED.indexAt(cell, LOG_COUNT);
  }

  /** All 128 cells, with zeros for those that are missing. */
  static List<byte[]> filled(Map<Integer, byte[]> cells) {
    return IntStream.range(0, Blobs.CELLS).mapToObj(k -> cells.getOrDefault(k, ZEROS)).toList();
  }

  /**
   * For each cell, the value at x of the Lagrange polynomial that is 1 at its a_k. That is the mean
   * of the powers of x / a_k, which factors into the terms 1 + (x / a_k)^(2^i).
   */
  static List<Fr> lagrangeWeights(Fr x) {
    Fr share = x.field().of(Blobs.CELLS).inverse();
    List<Fr> weights = new ArrayList<>();
    for (int cell = 0; cell < Blobs.CELLS; cell++) {
      Fr power = x.multiply(ROOTS.get(Math.floorMod(-exponent(cell), Blobs.CELLS)));
      Fr weight = share;
      for (int i = 0; i < LOG_COUNT; i++, power = power.multiply(power)) {
        weight = weight.add(weight.multiply(power));
      }
      weights.add(weight);
    }
    return weights;
  }

  private static List<Fr> roots() {
    Fr root = domain(LOG_COUNT).root();
    return Stream.iterate(root.field().one(), root::multiply).limit(Blobs.CELLS).toList();
  }
}
