package dev.zkspark.compute;

import java.io.Serializable;

/**
 * What a {@link BatchSession} should have room for. The session may grant fewer rows, to fit its
 * memory.
 *
 * @param reduceScalars whether a scalar of r or more is reduced, rather than refused
 * @param rows the rows to hold at once, at least 1
 * @param keys the most MSMs that those rows will belong to, from 1 to {@link #MAX_KEYS}
 */
public record BatchSpec(boolean reduceScalars, int rows, int keys) implements Serializable {
  /** Bounds the sums that one call returns. */
  public static final int MAX_KEYS = 1 << 16;
}
