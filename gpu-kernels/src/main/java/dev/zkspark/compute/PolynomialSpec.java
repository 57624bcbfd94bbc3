package dev.zkspark.compute;

import java.io.Serializable;

/**
 * What a {@link PolynomialSession} should have room for. It may grant fewer polynomials, to fit its
 * memory, but never none.
 *
 * @param polynomials how many to hold at once, at least 1
 * @param logSize each has 2^logSize coefficients
 * @param pointsEach the most points that each needs at once, from 1 to twice its coefficients
 * @param reduceScalars whether a scalar of r or more is reduced, rather than refused
 */
public record PolynomialSpec(int polynomials, int logSize, int pointsEach, boolean reduceScalars)
    implements Serializable {
  /** Larger batches gain nothing. It also bounds the size of one polynomial. */
  public static final int MAX_LOG_COEFFICIENTS = 22;

  /** The coefficients of as many of the polynomials as any session would take. */
  public int rows() {
    return Math.min(polynomials, 1 << (MAX_LOG_COEFFICIENTS - logSize)) << logSize;
  }
}
