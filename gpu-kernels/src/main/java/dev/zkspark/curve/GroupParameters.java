package dev.zkspark.curve;

/**
 * One group of a curve. The arrays are elements of the field of its coordinates, and never written.
 *
 * @param b the constant of y^2 = x^3 + b
 */
@SuppressWarnings("ArrayRecordComponent") // Sheets are never compared.
record GroupParameters(
    long[] b,
    long[] generatorX,
    long[] generatorY,
    boolean hasCofactor,
    Endomorphism endomorphism) {}
