package dev.zkspark.lists;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;

/**
 * Weights made from one unpredictable scalar z. A sum under them is a polynomial in z, so two
 * different lists of n points have equal sums with probability n / r at most (Schwartz-Zippel).
 */
public record RandomWeights(Fr z) {
  /** {@link Weights} come in runs. Any length gives the same powers. */
  private static final int LOG_RUN = 20;

  /** Draws z from {@code SecureRandom}. */
  public static RandomWeights draw(Curve curve) {
    return new RandomWeights(curve.scalars().random());
  }

  /** Element j has the weight z^j. */
  public Weights powers() {
    return powersFrom(0);
  }

  /** Element j has the weight z^(first + j). */
  public Weights powersFrom(long first) {
    Fr one = z.field().one();
    return new Weights(
        first, LOG_RUN, Order.NATURAL, one, z.pow(1L << LOG_RUN), z, z.field().zero(), one);
  }

  /**
   * Element i has the weight 1 + z x + ... + (z x)^(terms - 1), where x is the coset's scalar i.
   * Under these, a Lagrange basis has the same sum as the powers of tau under {@link #powers}.
   *
   * @param terms a multiple of the coset's size, so that x^terms is the same for every x
   */
  public Weights series(Coset coset, long terms) {
    Fr one = z.field().one();
    Fr pole = z.multiply(coset.shift());
    Fr numerator = one.subtract(pole.pow(terms));
    return new Weights(0, coset.logSize(), Order.NATURAL, numerator, one, one, pole, coset.root());
  }
}
