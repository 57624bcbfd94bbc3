package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.util.Arrays;

/** A sparse matrix times multiples of the generator G. */
record KnownPointProducts(Backend backend, Fr x) {
  /** One row, with the terms x G and -(2 G). */
  boolean ofPoints(Group group) {
    Point generator = Point.generator(group);
    long[] factor = x.toMontgomeryWords();
    x.field().words().fromMontgomery(factor);
    MatrixTerms matrix = new MatrixTerms(group.curve(), 1, 2, 2);
    matrix.add(0, 0, factor);
    matrix.addUnit(0, 1, false);

    VectorSpec spec = VectorSpec.of(PointSpec.of(group, false), matrix.room());
    try (VectorSession session = backend.openVectors(spec)) {
      session.points().add(PointLayout.UNCOMPRESSED, generator.toUncompressed());
      session.points().add(PointLayout.UNCOMPRESSED, generator.twice().toUncompressed());
      session.append();
      PointVector points = session.pointVector(VectorSpec.INPUT);
      points.multiplyBy(matrix);
      return Arrays.equals(
          points.readFirst(1, PointLayout.UNCOMPRESSED),
          generator.multiply(x.subtract(x.field().of(2))).toUncompressed());
    }
  }
}
