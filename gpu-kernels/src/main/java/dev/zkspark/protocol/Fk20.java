package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;

/**
 * All the proofs of a polynomial f of n coefficients over cells of L points, after Feist and
 * Khovratovich, "Fast amortized KZG proofs" (https://eprint.iacr.org/2023/033). With m = n / L and
 * w of order 2m, proof k commits to the quotient of f by X^L - w^k.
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
public record Fk20(Curve curve, int logSize, int logCellSize, int rootBase)
    implements Serializable {
  public static final int MAX_LOG_SIZE = 22;

  /** The vector of the session in which {@link #prove} leaves the proofs. */
  public static final String POINTS = "points";

  /** A vector of twice as many scalars as the input. */
  static final String WORK = "work";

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
  public VectorSpec spec(int polynomials, boolean reduceScalars) {
    return spec(polynomials, reduceScalars, proofs());
  }

  /** A spec for a caller that needs another number of points for each polynomial. */
  VectorSpec spec(int polynomials, boolean reduceScalars, int pointsEach) {
    return VectorSpec.of(new ScalarSpec(curve, reduceScalars), size())
        .with(WORK, new ElementKind.Scalars(curve), 2 * size())
        .with(POINTS, new ElementKind.Points(curve.g1()), pointsEach)
        .inBatchesOf(polynomials);
  }

  /** The tables as a set of bases. The more polynomials are expected, the more is precomputed. */
  public BasesSpec tables(long expectedPolynomials) {
    return new BasesSpec(
        PointSpec.of(curve.g1(), false), tableSize(), proofs(), expectedPolynomials);
  }

  /** The tables, planned alone. The caller owns them. */
  public Bases loadTables(Backend backend, Powers powers, long expectedPolynomials) {
    return loadTables(
        backend, powers, backend.planBases(List.of(tables(expectedPolynomials))).get(0));
  }

  /** The tables, by a plan for {@link #tables}. The caller owns them. */
  public Bases loadTables(Backend backend, Powers powers, BasesPlan plan) {
    curve.g1().require(powers.points.group());
    Objects.checkFromIndexSize(0, powersNeeded(), powers.size());
    Domain domain = domain();
    PointList tables;
    try (VectorSession session =
        backend.openVectors(VectorSpec.of(plan.spec().points(), tableSize()))) {
      // Power tL + o stands at -1 - t in run o, which makes the correlation a convolution.
      powers.points.submit(
          powersNeeded(), i -> (i % cellSize() + 1) * proofs() - 1 - i / cellSize(), session);
      session.input().transform(domain.forward(cellSize(), domain.unscaled(), Order.NATURAL));
      tables = PointList.of(session.pointVector(VectorSpec.INPUT));
    }
    return tables.load(backend, plan);
  }

  /**
   * Computes the proofs of the first {@code count} polynomials in the input of a session of {@link
   * #spec}, and returns the vector that holds them. The coefficients stay as they are.
   */
  public PointVector prove(VectorSession session, int count, Bases tables, Order order) {
    Domain domain = domain();
    ScalarVector work = session.scalarVector(WORK);
    PointVector points = session.pointVector(POINTS);
    int half = proofs() / 2;
    work.regroup(session.input(), new Regrouping(count, size(), cellSize(), half, proofs()));
    // The points' inverse transform needs this factor, which is far cheaper on scalars.
    work.transform(domain.forward(count * cellSize(), domain.inverseSize(), Order.NATURAL));
    work.msm(count, tables, points);
    points.transform(domain.backward(count, Order.NATURAL, domain.unscaled()));
    points.regroup(points, new Regrouping(count, proofs(), 1, half, proofs()));
    points.transform(domain.forward(count, domain.unscaled(), order));
    return points;
  }

  private Domain domain() {
    return new Domain(curve.scalars(), rootBase, logSize + 1 - logCellSize);
  }
}
