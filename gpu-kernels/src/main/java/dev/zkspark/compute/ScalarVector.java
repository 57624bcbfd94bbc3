package dev.zkspark.compute;

import dev.zkspark.curve.Point;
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

  /**
   * The MSM of {@code bases} with as many scalars, from position {@code first} on. The spec must
   * have declared it: see {@link VectorSpec#withMsm}.
   */
  Point msm(int first, Bases bases);

  /** Copies all of this vector into a stash of the same curve, from position {@code first} on. */
  void copyTo(Stash stash, int first);

  /** The reverse of {@link #copyTo}. */
  void copyFrom(Stash stash, int first);

  /** Multiplies each of the first elements by that of {@code other}, of the same session. */
  void multiply(int rows, ScalarVector other);

  /** Subtracts from each of the first elements that of {@code other}, of the same session. */
  void subtract(int rows, ScalarVector other);

  /**
   * Adds {@code factor} times the product of one block of a matrix with x, another vector of this
   * session. The block starts at the given row and column, is as high as this vector and as wide as
   * x. Terms outside it are left out. The spec must have declared {@link VectorSpec#withMatrix}.
   */
  void addProduct(Fr factor, Matrix matrix, int firstRow, ScalarVector x, int firstColumn);

  /** The first scalars, big-endian and end to end. */
  byte[] readFirst(int rows);
}
