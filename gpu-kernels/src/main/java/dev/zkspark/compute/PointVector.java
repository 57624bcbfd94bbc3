package dev.zkspark.compute;

import dev.zkspark.curve.Group;

/** A {@link Vector} of points. */
public interface PointVector extends Vector {
  /** The group of the points. */
  Group group();

  @Override
  default ElementKind kind() {
    return new ElementKind.Points(group());
  }

  /**
   * Replaces the first points by the product of a sparse matrix with them. The other points, up to
   * the matrix's {@link MatrixTerms#room}, have no defined value afterwards.
   */
  void multiplyBy(MatrixTerms matrix);

  /** The first points, end to end. */
  byte[] readFirst(int rows, PointLayout layout);
}
