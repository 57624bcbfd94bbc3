package dev.zkspark.contract;

import static dev.zkspark.compute.Order.BIT_REVERSED;
import static dev.zkspark.compute.Order.NATURAL;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Fk20;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** FK20's proofs, and division in a vector session, against long division. */
abstract class Fk20Contract {
  /** Uses for which a GPU keeps nothing but the bases, some tables, and the largest. */
  private static final List<Long> EXPECTED_USES = List.of(0L, 20L, 1L << 30);

  /** Of more proofs than this, some are checked. */
  private static final int MOST_CHECKED = 100;

  private final Backend backend;

  Fk20Contract(Backend backend) {
    this.backend = backend;
  }

  static void check(Backend backend, Fk20 fk20, BigInteger tau, int count, long uses, Order order) {
    Curve curve = fk20.curve();
    ModR modR = new ModR(curve);
    int pointBytes = PointLayout.COMPRESSED.bytes(curve.g1());
    List<Polynomial> all = Polynomial.mixed(modR, fk20.size(), count);
    List<byte[]> batches = new ArrayList<>();
    try (Bases tables =
            fk20.loadTables(backend, KnownSetup.powers(curve, tau, fk20.powersNeeded()), uses);
        VectorSession session = backend.openVectors(fk20.spec(count, false))) {
      for (int first = 0; first < count; first += session.batch()) {
        List<Polynomial> batch = all.subList(first, Math.min(count, first + session.batch()));
        session.clear();
        Polynomial.append(batch, session);
        batches.add(
            fk20.prove(session, batch.size(), tables, order)
                .readFirst(batch.size() * fk20.proofs(), PointLayout.COMPRESSED));
      }
    }
    byte[] proofs = Bytes.join(batches);
    int total = count * fk20.proofs();
    assertEquals(total * pointBytes, proofs.length);
    int logProofs = Integer.numberOfTrailingZeros(fk20.proofs());
    Fr root = modR.root(fk20.rootBase(), fk20.logSize() + 1);
    for (int row = total - 1; row >= 0; row -= total / MOST_CHECKED | 1) {
      long k = ModR.arrange(order, row % fk20.proofs(), logProofs);
      Polynomial quotient =
          all.get(row / fk20.proofs())
              .quotient(fk20.cellSize(), modR.power(root, k * fk20.cellSize()));
      assertArrayEquals(
          Encodings.point(PointLayout.COMPRESSED, Multiples.of(curve.g1(), quotient.at(tau))),
          Arrays.copyOfRange(proofs, row * pointBytes, (row + 1) * pointBytes),
          "proof " + row + " of " + fk20 + " for " + uses + " uses");
    }
  }

  static Stream<Arguments> logSizes() {
    return Cases.eachCurveWith(0, 1, 2, 4);
  }

  @ParameterizedTest
  @MethodSource("dev.zkspark.contract.Fk20Contract#logSizes")
  void everyCellSize(Curve curve, int logSize) {
    for (int logCellSize = 0; logCellSize <= logSize; logCellSize++) {
      Fk20 fk20 = new Fk20(curve, logSize, logCellSize, logCellSize % 2 == 0 ? 7 : 5);
      check(
          backend,
          fk20,
          KnownSetup.tau(curve),
          3,
          EXPECTED_USES.get((logSize + logCellSize) % 3),
          NATURAL);
    }
  }

  @EachCurve
  void noTableChangesAProof(Curve curve) {
    for (long uses : EXPECTED_USES) {
      check(backend, new Fk20(curve, 3, 1, 5), KnownSetup.tau(curve), 7, uses, BIT_REVERSED);
    }
  }

  /** Their tables are full of equal and opposite points, and of infinity. */
  @EachCurve
  void degenerateSetups(Curve curve) {
    for (int tau : new int[] {0, 1, -1}) {
      for (long uses : EXPECTED_USES) {
        check(backend, new Fk20(curve, 3, 1, 7), BigInteger.valueOf(tau), 6, uses, NATURAL);
      }
    }
  }

  /** Both sides of the longest sums that a GPU looks up. */
  @Tag("large")
  @EachCurve
  void longCells(Curve curve) {
    for (int logCellSize : new int[] {7, 8}) {
      check(
          backend,
          new Fk20(curve, logCellSize + 1, logCellSize, 7),
          KnownSetup.tau(curve),
          6,
          1L << 30,
          NATURAL);
    }
  }

  @EachCurve
  void divisionLeavesTheQuotientAndTheValue(Curve curve) {
    ModR modR = new ModR(curve);
    int size = 32;
    List<Polynomial> all = Polynomial.mixed(modR, size, 6);
    List<Fr> z =
        List.of(modR.random(1), modR.fr(1), modR.fr(0), modR.fr(1), modR.random(2), modR.fr(-1));
    try (VectorSession session =
        backend.openVectors(
            VectorSpec.of(new ScalarSpec(curve, false), size)
                .with("work", new ElementKind.Scalars(curve), size)
                .inBatchesOf(all.size()))) {
      Polynomial.append(all, session);
      ScalarVector work = session.scalarVector("work");
      work.regroup(session.input(), Regrouping.copy(all.size() * size));
      List<Fr> values = work.divide(size, z);
      byte[] quotients = work.readFirst(all.size() * size);
      for (int t = 0; t < all.size(); t++) {
        BigInteger point = ModR.number(z.get(t));
        assertEquals(all.get(t).at(point), ModR.number(values.get(t)));
        List<BigInteger> expected = new ArrayList<>(all.get(t).quotient(1, point).coefficients());
        expected.add(BigInteger.ZERO);
        int first = t * size;
        assertEquals(
            new Polynomial(modR, expected),
            Polynomial.of(
                modR, size, i -> new BigInteger(1, quotients, (first + i) * Fr.BYTES, Fr.BYTES)));
      }
    }
  }

  @EachCurve
  void scalarOutOfRangeIsRefusedOrReduced(Curve curve) {
    ModR modR = new ModR(curve);
    List<Polynomial> rows =
        List.of(
            Polynomial.of(modR, 4, i -> i == 2 ? modR.r().add(BigInteger.TEN) : BigInteger.ONE));
    Function<Boolean, byte[]> read =
        reduce -> {
          try (VectorSession session =
              backend.openVectors(VectorSpec.of(new ScalarSpec(curve, reduce), 4))) {
            Polynomial.append(rows, session);
            return session.scalarVector(VectorSpec.INPUT).readFirst(4);
          }
        };
    assertEquals(2, assertThrows(BadRowException.class, () -> read.apply(false)).row());
    assertEquals(BigInteger.TEN, new BigInteger(1, read.apply(true), 2 * Fr.BYTES, Fr.BYTES));
  }
}
