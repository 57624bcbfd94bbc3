package dev.zkspark.curve;

import java.math.BigInteger;

/**
 * One group of a curve. The arrays are elements of the field of its coordinates, and never written.
 *
 * @param b the constant of y^2 = x^3 + b
 * @param cofactor how many times more points the curve has than the group
 */
@SuppressWarnings("ArrayRecordComponent") // Sheets are never compared.
record GroupParameters(
    long[] b,
    long[] generatorX,
    long[] generatorY,
    BigInteger cofactor,
    Endomorphism endomorphism) {}
