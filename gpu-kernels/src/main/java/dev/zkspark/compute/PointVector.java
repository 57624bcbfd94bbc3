package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import java.util.List;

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
  default byte[] readFirst(int rows, PointLayout layout) {
    byte[] points = new byte[Math.multiplyExact(rows, layout.bytes(group()))];
    readFirst(List.of(points), layout);
    return points;
  }

  /** Fills the arrays, one after the other, with the first points. Each holds whole points. */
  void readFirst(List<byte[]> targets, PointLayout layout);
}
