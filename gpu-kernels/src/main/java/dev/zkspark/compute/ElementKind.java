package dev.zkspark.compute;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.io.Serializable;

/** What a vector, a column or a list holds: the scalars of a curve, or the points of a group. */
public sealed interface ElementKind extends Serializable {
  /** The curve that the elements belong to. */
  Curve curve();

  /** The size of a scalar, or of an uncompressed point. */
  int bytes();

  /** Integers modulo the order of the curve's groups. */
  record Scalars(Curve curve) implements ElementKind {
    @Override
    public int bytes() {
      return ScalarLayout.BYTES;
    }
  }

  /** Points of one group. */
  record Points(Group group) implements ElementKind {
    @Override
    public Curve curve() {
      return group.curve();
    }

    @Override
    public int bytes() {
      return PointLayout.UNCOMPRESSED.bytes(group);
    }
  }
}
