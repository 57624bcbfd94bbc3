package dev.zkspark.contract;

import static dev.zkspark.compute.Order.BIT_REVERSED;
import static dev.zkspark.compute.Order.NATURAL;
import static dev.zkspark.contract.KnownSetup.TAU;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PolynomialSession;
import dev.zkspark.compute.PolynomialSession.Array;
import dev.zkspark.compute.PolynomialSpec;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import dev.zkspark.polynomial.Blobs;
import dev.zkspark.polynomial.Fk20;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** FK20's proofs, and the steps of a polynomial session, against long division. */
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
    List<Polynomial> all = Polynomial.mixed(fk20.size(), count);
    List<byte[]> batches = new ArrayList<>();
    try (Bases tables =
            fk20.loadTables(backend, KnownSetup.powers(tau, fk20.powersNeeded()), uses);
        PolynomialSession session = backend.openPolynomials(fk20.spec(count, false))) {
      for (int first = 0; first < count; first += session.capacity()) {
        List<Polynomial> batch = all.subList(first, Math.min(count, first + session.capacity()));
        session.clear();
        Polynomial.submit(batch, session);
        fk20.prove(session, batch.size(), tables, order);
        batches.add(session.readPoints(batch.size() * fk20.proofs(), PointLayout.ZCASH_COMPRESSED));
      }
    }
    byte[] proofs = Bytes.join(batches);
    int total = count * fk20.proofs();
    assertEquals(total * Blobs.POINT_BYTES, proofs.length);
    int logProofs = Integer.numberOfTrailingZeros(fk20.proofs());
    Fr root = Scalars.root(fk20.rootBase(), fk20.logSize() + 1);
    for (int row = total - 1; row >= 0; row -= total / MOST_CHECKED | 1) {
      long k = Scalars.arrange(order, row % fk20.proofs(), logProofs);
      Polynomial quotient =
          all.get(row / fk20.proofs())
              .quotient(fk20.cellSize(), Scalars.power(root, k * fk20.cellSize()));
      assertArrayEquals(
          Encodings.point(PointLayout.ZCASH_COMPRESSED, Multiples.of(Group.G1, quotient.at(tau))),
          Arrays.copyOfRange(proofs, row * Blobs.POINT_BYTES, (row + 1) * Blobs.POINT_BYTES),
          "proof " + row + " of " + fk20 + " for " + uses + " uses");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 4})
  void everyCellSize(int logSize) {
    for (int logCellSize = 0; logCellSize <= logSize; logCellSize++) {
      Fk20 fk20 = new Fk20(logSize, logCellSize, logCellSize % 2 == 0 ? 7 : 5);
      check(backend, fk20, TAU, 3, EXPECTED_USES.get((logSize + logCellSize) % 3), NATURAL);
    }
  }

  @Test
  void noTableChangesAProof() {
    for (long uses : EXPECTED_USES) {
      check(backend, new Fk20(3, 1, 5), TAU, 7, uses, BIT_REVERSED);
    }
  }

  /** Their tables are full of equal and opposite points, and of infinity. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, -1})
  void degenerateSetups(int tau) {
    for (long uses : EXPECTED_USES) {
      check(backend, new Fk20(3, 1, 7), BigInteger.valueOf(tau), 6, uses, NATURAL);
    }
  }

  /** Both sides of the longest sums that a GPU looks up. */
  @Tag("large")
  @ParameterizedTest
  @ValueSource(ints = {7, 8})
  void longCells(int logCellSize) {
    check(backend, new Fk20(logCellSize + 1, logCellSize, 7), TAU, 6, 1L << 30, NATURAL);
  }

  @Test
  void divisionLeavesTheQuotientAndTheValue() {
    int logSize = 5;
    int size = 1 << logSize;
    List<Polynomial> all = Polynomial.mixed(size, 6);
    List<Fr> z = List.of(Scalars.random(1), Fr.ONE, Fr.ZERO, Fr.ONE, Scalars.random(2), Fr.of(-1));
    try (PolynomialSession session =
        backend.openPolynomials(new PolynomialSpec(all.size(), logSize, 1, false))) {
      Polynomial.submit(all, session);
      session.regroup(Array.INPUT, Array.WORK, Regrouping.copy(all.size() * size));
      List<Fr> values = session.divide(z);
      byte[] quotients = session.readScalars(Array.WORK, all.size() * size);
      for (int t = 0; t < all.size(); t++) {
        BigInteger point = Scalars.number(z.get(t));
        assertEquals(all.get(t).at(point), Scalars.number(values.get(t)));
        List<BigInteger> expected = new ArrayList<>(all.get(t).quotient(1, point).coefficients());
        expected.add(BigInteger.ZERO);
        int first = t * size;
        assertEquals(
            new Polynomial(expected),
            Polynomial.of(
                size, i -> new BigInteger(1, quotients, (first + i) * Fr.BYTES, Fr.BYTES)));
      }
    }
  }

  @Test
  void scalarOutOfRangeIsRefusedOrReduced() {
    List<Polynomial> rows =
        List.of(Polynomial.of(4, i -> i == 2 ? Element.R.add(BigInteger.TEN) : BigInteger.ONE));
    Function<Boolean, byte[]> read =
        reduce -> {
          try (PolynomialSession session =
              backend.openPolynomials(new PolynomialSpec(1, 2, 1, reduce))) {
            Polynomial.submit(rows, session);
            return session.readScalars(Array.INPUT, 4);
          }
        };
    assertEquals(2, assertThrows(BadRowException.class, () -> read.apply(false)).row());
    assertEquals(BigInteger.TEN, new BigInteger(1, read.apply(true), 2 * Fr.BYTES, Fr.BYTES));
  }
}
