package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import java.util.List;

/** A {@link Vector} of scalars. */
public interface ScalarVector extends Vector {
  /**
   * Takes run t of {@code size} elements as a polynomial's coefficients, and replaces them by those
   * of its quotient by X - z[t]. Returns the remainders.
   */
  List<Fr> divide(int size, List<Fr> z);

  /**
   * Computes the MSMs of each of {@code runs} consecutive runs of scalars with {@code bases}, which
   * are in G1. The {@link Bases#sums} of each run go to {@code sums}, one run after another.
   */
  void msm(int runs, Bases bases, PointVector sums);

  /** The first scalars, big-endian and end to end. */
  byte[] readFirst(int rows);
}
