package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
<<<<<<< HEAD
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
record KnownProducts(Backend backend, Fr x) {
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
=======
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Products with a vector whose element j is x^j, which are again powers of x. */
record KnownProducts(Backend backend, Curve curve, Fr x) {
  private static final int SIZE = 8;

  /** With a matrix whose row i has x in column SIZE - 1 - i twice, and then element by element. */
  boolean ofScalars() {
    VectorSpec spec =
        VectorSpec.of(new ScalarSpec(curve, false), SIZE)
            .with("y", new ElementKind.Scalars(curve), SIZE)
            .withMatrix(2 * SIZE);
    try (VectorSession session = backend.openVectors(spec)) {
      ScalarVector powers = powers(session);
      MatrixLoader loader = session.loadMatrix();
      for (int term = 0; term < 2 * SIZE; term++) {
        loader.rows().put(term, term % SIZE);
        loader.columns().put(term, SIZE - 1 - term % SIZE);
        loader.values().add(ScalarLayout.BIG_ENDIAN, x.toBigEndian());
      }
      loader.submit();
      ScalarVector y = session.scalarVector("y");
      y.setZero();
      y.addProduct(x, loader.finish(), 0, powers, 0);
      y.multiply(SIZE, powers);
      y.subtract(SIZE, powers);
      ByteBuffer expected = ByteBuffer.allocate(SIZE * Fr.BYTES);
      for (int i = 0; i < SIZE; i++) {
        expected.put(x.pow(SIZE + 1).multiply(x.field().of(2)).subtract(x.pow(i)).toBigEndian());
      }
      return Arrays.equals(y.readFirst(SIZE), expected.array());
    }
  }

  private ScalarVector powers(VectorSession session) {
    for (int j = 0; j < SIZE; j++) {
      session.scalars().add(ScalarLayout.BIG_ENDIAN, x.pow(j).toBigEndian());
    }
    session.append();
    return session.scalarVector(VectorSpec.INPUT);
  }
>>>>>>> core
}
