package dev.zkspark.contract;

import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** What is transformed. The reference knows each element as a scalar: a point's logarithm. */
enum ElementKind {
  SCALARS(null),
  G1(Group.G1),
  G2(Group.G2);

  private final @Nullable Group group;

  ElementKind(@Nullable Group group) {
    this.group = group;
  }

  static ElementKind of(Group group) {
    return valueOf(group.name());
  }

  @Nullable Group group() {
    return group;
  }

  /** With every check on. */
  FftSpec spec(int rows) {
    return new FftSpec(group == null ? null : PointSpec.of(group, true), false, rows);
  }

  /** As a session gives it. */
  byte[] encode(BigInteger value) {
    return group == null
        ? Encodings.scalar(ScalarLayout.BIG_ENDIAN, value.mod(Element.R))
        : Encodings.point(PointLayout.ZCASH_UNCOMPRESSED, Multiples.of(group, value));
  }

  /** As a combination gives it. */
  Affine sum(BigInteger value) {
    return Multiples.of(group == null ? Group.G1 : group, value);
  }
}
