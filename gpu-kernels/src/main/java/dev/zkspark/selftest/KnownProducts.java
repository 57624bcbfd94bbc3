package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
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
}
