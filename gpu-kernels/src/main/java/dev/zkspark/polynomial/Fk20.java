package dev.zkspark.polynomial;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PolynomialSession;
import dev.zkspark.compute.PolynomialSession.Array;
import dev.zkspark.compute.PolynomialSpec;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.Scaling;
import dev.zkspark.field.Fr;
import java.io.Serializable;
import java.util.Objects;

/**
 * All the proofs of a polynomial f of n coefficients over cells of L points, after Feist and
 * Khovratovich, "Fast amortized KZG proofs". With m = n / L and w of order 2m, proof k commits to
 * the quotient of f by X^L - w^k.
 *
 * <p>That is h(w^k), where h[j] is the sum of f[(j + 1 + t) L + o] tau^(tL + o) G1 over all t and
 * all offsets o below L. For one offset this is a correlation, and so a pointwise product of two
 * transforms of size 2m. Those of the powers are the tables. The sum over the offsets is then 2m
 * MSMs of L points, and two transforms over points lead from these to h and to its values.
 *
 * @param logSize of n, up to {@link #MAX_LOG_SIZE}
 * @param logCellSize of L, up to {@code logSize}
 * @param rootBase g, where w is g^((r - 1) / 2m)
 */
public record Fk20(int logSize, int logCellSize, int rootBase) implements Serializable {
  public static final int MAX_LOG_SIZE = PolynomialSpec.MAX_LOG_COEFFICIENTS;

  /** Checks the sizes. */
  public Fk20 {
    if (logCellSize < 0 || logCellSize > logSize || logSize > MAX_LOG_SIZE) {
      throw new IllegalArgumentException(
          "there is no FK20 for 2^" + logSize + " coefficients and cells of 2^" + logCellSize);
    }
  }

  /** The coefficients of a polynomial. */
  public int size() {
    return 1 << logSize;
  }

  /** The points in a cell. */
  public int cellSize() {
    return 1 << logCellSize;
  }

  /** The proofs of a polynomial. */
  public int proofs() {
    return 2 * size() / cellSize();
  }

  /** How many of the setup's powers the proofs depend on. */
  public int powersNeeded() {
    return size() - cellSize();
  }

  /** The points in the tables, which {@link Backend#maxBases} must allow. */
  public int tableSize() {
    return 2 * size();
  }

  /** What a session needs, to prove that many polynomials at once. */
  public PolynomialSpec spec(int polynomials, boolean reduceScalars) {
    return new PolynomialSpec(polynomials, logSize, proofs(), reduceScalars);
  }

  /**
   * The tables, which the caller owns. The more polynomials are expected, the more is precomputed.
   */
  public Bases loadTables(Backend backend, Powers powers, long expectedPolynomials) {
    Objects.checkFromIndexSize(0, powersNeeded(), powers.size());
    PointList tables;
    try (FftSession session = backend.openFft(new FftSpec(PointList.SPEC, false, tableSize()))) {
      // Power tL + o stands at -1 - t in run o, which makes the correlation a convolution.
      powers.points.submit(
          powersNeeded(), i -> (i % cellSize() + 1) * proofs() - 1 - i / cellSize(), session);
      session.transform(domain().forward(cellSize(), Scaling.NONE, Order.NATURAL));
      tables = PointList.read(session, tableSize());
    }
    return tables.load(backend, tableSize(), proofs(), expectedPolynomials);
  }

  /**
   * Leaves the proofs of the session's first {@code count} polynomials as its points. Their
   * coefficients stay as they are.
   */
  public void prove(PolynomialSession session, int count, Bases tables, Order order) {
    Domain domain = domain();
    int half = proofs() / 2;
    session.regroup(
        Array.INPUT, Array.WORK, new Regrouping(count, size(), cellSize(), half, proofs()));
    // The points' inverse transform needs this factor, which is far cheaper on scalars.
    Scaling inverseSize = Scaling.geometric(domain.inverseSize(), Fr.ONE);
    session.transform(Array.WORK, domain.forward(count * cellSize(), inverseSize, Order.NATURAL));
    session.multiply(Array.WORK, count, tables);
    session.transform(Array.POINTS, domain.backward(count, Order.NATURAL, Scaling.NONE));
    session.regroup(Array.POINTS, Array.POINTS, new Regrouping(count, proofs(), 1, half, proofs()));
    session.transform(Array.POINTS, domain.forward(count, Scaling.NONE, order));
  }

  private Domain domain() {
    return new Domain(rootBase, logSize + 1 - logCellSize);
  }
}
