package dev.zkspark.selftest;

import static dev.zkspark.selftest.SelfTest.X;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PolynomialSession;
import dev.zkspark.compute.PolynomialSession.Array;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.polynomial.Fk20;
import dev.zkspark.polynomial.Powers;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Quotients of the polynomial whose coefficients are the powers of X, under a known tau. */
final class KnownProofs {
  private static final Fk20 FK20 = new Fk20(3, 1, 7);
  private static final Fr TAU = X.pow(3).add(Fr.ONE);

  /** For the first a GPU uses buckets, and for the second a lookup table. */
  private static final List<Long> EXPECTED_POLYNOMIALS = List.of(1L, 10_000L);

  private KnownProofs() {}

  static boolean opening(Backend backend) {
    Fr z = TAU.pow(2);
    try (PolynomialSession session = backend.openPolynomials(FK20.spec(1, false))) {
      submit(session);
      session.regroup(Array.INPUT, Array.WORK, Regrouping.copy(FK20.size()));
      // Its value at z is a geometric series.
      Fr ratio = X.multiply(z);
      Fr value = ratio.pow(FK20.size()).subtract(Fr.ONE).multiply(ratio.subtract(Fr.ONE).inverse());
      return session.divide(List.of(z)).equals(List.of(value))
          && Arrays.equals(
              session.readScalars(Array.WORK, FK20.size()),
              join(FK20.size(), i -> quotient(i, 1, z).toBigEndian()));
    }
  }

  static boolean cells(Backend backend) {
    Powers powers = new Powers(join(FK20.size(), i -> commitment(TAU.pow(i)).toUncompressed()));
    Fr root = Fr.rootOfUnity(FK20.rootBase(), FK20.logSize() + 1).pow(FK20.cellSize());
    byte[] expected = join(FK20.proofs(), k -> proof(root.pow(k)).toCompressed());
    boolean right = true;
    for (long polynomials : EXPECTED_POLYNOMIALS) {
      try (Bases tables = FK20.loadTables(backend, powers, polynomials);
          PolynomialSession session = backend.openPolynomials(FK20.spec(1, false))) {
        submit(session);
        FK20.prove(session, 1, tables, Order.NATURAL);
        right &=
            Arrays.equals(
                session.readPoints(FK20.proofs(), PointLayout.ZCASH_COMPRESSED), expected);
      }
    }
    return right;
  }

  private static void submit(PolynomialSession session) {
    for (int i = 0; i < FK20.size(); i++) {
      session.scalars().add(ScalarLayout.BIG_ENDIAN, X.pow(i).toBigEndian());
    }
    session.submit();
  }

  private static Point proof(Fr constant) {
    return commitment(
        IntStream.range(0, FK20.size())
            .mapToObj(i -> quotient(i, FK20.cellSize(), constant).multiply(TAU.pow(i)))
            .reduce(Fr.ZERO, Fr::add));
  }

  /** Coefficient i of the quotient by Y^degree - constant. */
  private static Fr quotient(int i, int degree, Fr constant) {
    int above = i + degree;
    return above >= FK20.size()
        ? Fr.ZERO
        : X.pow(above).add(constant.multiply(quotient(above, degree, constant)));
  }

  private static Point commitment(Fr valueAtTau) {
    return Point.generator(Group.G1).multiply(valueAtTau);
  }

  private static byte[] join(int count, IntFunction<byte[]> part) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    IntStream.range(0, count).mapToObj(part).forEach(joined::writeBytes);
    return joined.toByteArray();
  }
}
