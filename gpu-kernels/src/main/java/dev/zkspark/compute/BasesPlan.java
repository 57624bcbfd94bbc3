package dev.zkspark.compute;

/**
 * A set of bases with its share of {@link Backend#residentLimit}.
 *
 * @param bytes the most that the points and their precomputed multiples will take
 */
public record BasesPlan(BasesSpec spec, long bytes) {}
