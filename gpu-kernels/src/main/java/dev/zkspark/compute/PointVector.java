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

  /** The first points, end to end. */
  byte[] readFirst(int rows, PointLayout layout);
}
