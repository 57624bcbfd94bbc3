package dev.zkspark.contract;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.List;

/** What a vector holds. The reference knows each element as a scalar: a point's logarithm. */
record Kind(ElementKind elements) {
  static Kind scalars(Curve curve) {
    return new Kind(new ElementKind.Scalars(curve));
  }

  static Kind of(Group group) {
    return new Kind(new ElementKind.Points(group));
  }

  static List<Kind> allOf(Curve curve) {
    return List.of(scalars(curve), of(curve.g1()), of(curve.g2()));
  }

  Curve curve() {
    return elements.curve();
  }

  ModR modR() {
    return new ModR(curve());
  }

  boolean isScalars() {
    return elements instanceof ElementKind.Scalars;
  }

  /** The group of its weighted sums, which for scalars is G1. */
  Group group() {
    return elements instanceof ElementKind.Points points ? points.group() : curve().g1();
  }

  /** With every check on. */
  ColumnSpec column() {
    return isScalars() ? new ScalarSpec(curve(), false) : PointSpec.of(group(), true);
  }

  int rowsWithin(long bytes) {
    return Math.toIntExact(VectorSpec.rowsWithin(elements, bytes));
  }

  /** As a session gives it. */
  byte[] encode(BigInteger value) {
    return isScalars()
        ? Encodings.storedScalar(ScalarLayout.BIG_ENDIAN, value.mod(modR().r()))
        : Encodings.point(PointLayout.UNCOMPRESSED, sum(value));
  }

  /** As a weighted sum gives it. */
  Affine sum(BigInteger value) {
    return Multiples.of(group(), value);
  }

  @Override
  public String toString() {
    return curve() + " " + (isScalars() ? "scalars" : group());
  }
}
