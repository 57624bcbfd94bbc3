package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Fk20;
import dev.zkspark.protocol.Powers;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Quotients of the polynomial whose coefficients are the powers of x, under a known tau. */
record KnownProofs(Backend backend, Curve curve, Fr x) {
  private static final int LOG_SIZE = 3;
  private static final int SIZE = 1 << LOG_SIZE;

  /** For the first a GPU uses buckets, and for the second a lookup table. */
  private static final List<Long> EXPECTED_POLYNOMIALS = List.of(1L, 10_000L);

  boolean opening() {
    Fr z = tau().pow(2);
    try (VectorSession session = backend.openVectors(fk20().spec(1, false))) {
      appendCoefficients(session);
      ScalarVector coefficients = session.scalarVector(VectorSpec.INPUT);
      // Its value at z is a geometric series.
      Fr one = x.field().one();
      Fr ratio = x.multiply(z);
      Fr value = ratio.pow(SIZE).subtract(one).multiply(ratio.subtract(one).inverse());
      return coefficients.divide(SIZE, List.of(z)).equals(List.of(value))
          && Arrays.equals(
              coefficients.readFirst(SIZE), join(SIZE, i -> quotient(i, 1, z).toBigEndian()));
    }
  }

  boolean cells() {
    Fk20 fk20 = fk20();
    Powers powers = new Powers(curve, join(SIZE, i -> commitment(tau().pow(i)).toUncompressed()));
    Fr root = x.field().rootOfUnity(fk20.rootBase(), LOG_SIZE + 1).pow(fk20.cellSize());
    byte[] expected = join(fk20.proofs(), k -> proof(root.pow(k)).toCompressed());
    boolean right = true;
    for (long polynomials : EXPECTED_POLYNOMIALS) {
      try (Bases tables = fk20.loadTables(backend, powers, polynomials);
          VectorSession session = backend.openVectors(fk20.spec(1, false))) {
        appendCoefficients(session);
        PointVector proofs = fk20.prove(session, 1, tables, Order.NATURAL);
        right &= Arrays.equals(proofs.readFirst(fk20.proofs(), PointLayout.COMPRESSED), expected);
      }
    }
    return right;
  }

  private Fk20 fk20() {
    return new Fk20(curve, LOG_SIZE, 1, curve.defaultRoot());
  }

  private Fr tau() {
    return x.pow(3).add(x.field().one());
  }

  private void appendCoefficients(VectorSession session) {
    for (int i = 0; i < SIZE; i++) {
      session.scalars().add(ScalarLayout.BIG_ENDIAN, x.pow(i).toBigEndian());
    }
    session.append();
  }

  private Point proof(Fr constant) {
    return commitment(
        IntStream.range(0, SIZE)
            .mapToObj(i -> quotient(i, fk20().cellSize(), constant).multiply(tau().pow(i)))
            .reduce(x.field().zero(), Fr::add));
  }

  /** Coefficient i of the quotient by Y^degree - constant. */
  private Fr quotient(int i, int degree, Fr constant) {
    int above = i + degree;
    return above >= SIZE
        ? x.field().zero()
        : x.pow(above).add(constant.multiply(quotient(above, degree, constant)));
  }

  private Point commitment(Fr valueAtTau) {
    return Point.generator(curve.g1()).multiply(valueAtTau);
  }

  private static byte[] join(int count, IntFunction<byte[]> part) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    IntStream.range(0, count).mapToObj(part).forEach(joined::writeBytes);
    return joined.toByteArray();
  }
}
