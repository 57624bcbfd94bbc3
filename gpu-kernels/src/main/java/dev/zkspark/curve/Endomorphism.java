package dev.zkspark.curve;

import java.math.BigInteger;
import java.util.List;

/**
 * The cheap map from (x, y) to (xFactor x^p, yFactor y^p), which multiplies every point of the
 * subgroup by one integer: its eigenvalue.
 *
 * @param eigenvalueFactors their product is the eigenvalue. Multiplying by each in turn is quicker
 *     than by the product, which has more bits set.
 * @param split writes a scalar in powers of the eigenvalue
 */
@SuppressWarnings("ArrayRecordComponent") // Sheets are never compared.
record Endomorphism(
    long[] xFactor, long[] yFactor, List<BigInteger> eigenvalueFactors, ScalarSplit split) {}
