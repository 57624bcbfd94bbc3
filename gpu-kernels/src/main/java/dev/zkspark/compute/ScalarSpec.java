package dev.zkspark.compute;

import dev.zkspark.curve.Curve;

/**
 * How to take in a column of scalars.
 *
 * @param reduce whether a scalar of r or more is reduced, rather than refused
 */
public record ScalarSpec(Curve curve, boolean reduce) implements ColumnSpec {
  @Override
  public ElementKind kind() {
    return new ElementKind.Scalars(curve);
  }

  @Override
  public int slotBytes() {
    return ScalarLayout.BYTES;
  }
}
