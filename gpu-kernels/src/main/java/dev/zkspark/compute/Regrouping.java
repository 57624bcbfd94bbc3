package dev.zkspark.compute;

import java.util.Objects;

/**
 * A copy that deals each of {@code runs} consecutive runs of {@code fromLength} elements into
 * {@code parts} consecutive runs of {@code toLength}. Element i of part p is the run's element i
 * parts + p if i is below {@code kept}, and else zero.
 */
public record Regrouping(int runs, int fromLength, int parts, int kept, int toLength) {
  /** Checks that every element to keep exists, and has a place. */
  public Regrouping {
    if (kept > toLength || (long) kept * parts > fromLength) {
      throw new IllegalArgumentException("the runs are too short for what is kept of them");
    }
  }

  /** A plain copy of the first rows. */
  public static Regrouping copy(int rows) {
    return new Regrouping(1, rows, 1, rows, rows);
  }

  /** How many elements of the source the copy covers. */
  public int fromRows() {
    return Math.multiplyExact(runs, fromLength);
  }

  /** How many elements the copy writes. */
  public int toRows() {
    return Math.toIntExact((long) runs * parts * toLength);
  }

  /** Refuses vectors that differ in kind or are too short, and a move within one vector. */
  public void requireFits(Vector from, Vector to) {
    boolean keepsPositions = parts == 1 && fromLength == toLength;
    if (from.equals(to) ? !keepsPositions : !from.kind().equals(to.kind())) {
      throw new IllegalArgumentException(this + " cannot go between these vectors");
    }
    Objects.checkFromIndexSize(0, fromRows(), from.size());
    Objects.checkFromIndexSize(0, toRows(), to.size());
  }
}
