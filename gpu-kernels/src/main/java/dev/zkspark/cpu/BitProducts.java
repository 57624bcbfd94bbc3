package dev.zkspark.cpu;

import dev.zkspark.compute.Order;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * For each position, a constant times one factor for each bit that is set in it. Powers, in natural
 * or bit-reversed order, are such products. No table is needed, and stepping through consecutive
 * positions costs one multiplication for each.
 */
final class BitProducts {
  private final FrWords fr;
  private final long[][] factors;

  /** Entry b covers the current position's bits from b up. */
  private final long[][] partial;

  private long current;

  /** Takes the factors from the lowest bit up. */
  BitProducts(Fr constant, List<Fr> factors) {
    fr = constant.field().words();
    this.factors = factors.stream().map(Fr::toMontgomeryWords).toArray(long[][]::new);
    long[] first = constant.toMontgomeryWords();
    partial = new long[factors.size() + 1][];
    Arrays.setAll(partial, bit -> first.clone());
  }

  /** The factors that give base^j at the position of index j, among 2^logSize. */
  static List<Fr> powersOf(Fr base, int logSize, Order order) {
    List<Fr> squares = new ArrayList<>();
    for (Fr square = base; squares.size() < logSize; square = square.multiply(square)) {
      squares.add(square);
    }
    if (order == Order.BIT_REVERSED) {
      Collections.reverse(squares);
    }
    return squares;
  }

  /** The product in Montgomery form, to be read before the next call. */
  long[] at(long position) {
    int highestChange = Long.SIZE - 1 - Long.numberOfLeadingZeros(position ^ current);
    for (int bit = highestChange; bit >= 0; bit--) {
      if (((position >>> bit) & 1) == 0) {
        FrWords.copy(partial[bit], partial[bit + 1]);
      } else {
        fr.multiply(partial[bit], partial[bit + 1], factors[bit]);
      }
    }
    current = position;
    return partial[0];
  }
}
