package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Verifies the commitments and proofs of many blobs at once, under weights that nobody can predict.
 * Its points come from a {@link PointSieve}.
 *
 * <p>A proof P shows that the polynomial of a commitment C leaves the remainder R by X^L - a:
 *
 * <pre>e(P, tau^L G2) = e(C - R(tau) G1 + a P, G2)</pre>
 *
 * L is 1 for an opening (EIP-4844) and 64 for a cell (EIP-7594).
 *
 * @param cellPower tau^64 G2; null if the setup lacks it, and then cell proofs cannot be verified
 */
public record KzgVerifier(Powers powers, Point tauG2, @Nullable Point cellPower)
    implements Serializable {
  /** The place of {@link #cellPower} among a setup's powers in G2. */
  public static final int CELL_POWER = Cells.ELEMENTS;

  private static final ScalarField FIELD = Blobs.CURVE.scalars();

  /** The claim that a commitment's polynomial has the value y at z. */
  public record Opening(PointList commitment, PointList proof, Fr z, Fr y) {}

  /** The claim that some cells are those of a commitment's polynomial, with a proof for each. */
  public record CellClaim(
      PointList commitment, PointList proofs, SortedMap<Integer, byte[]> cells) {}

  /** The same for all 128 cells of a blob. */
  @SuppressWarnings("ArrayRecordComponent") // A blob is never compared.
  public record BlobClaim(PointList commitment, PointList proofs, byte[] blob) {}

  /**
   * A weighted sum of equations about one commitment.
   *
   * @param weights for each proof
   * @param rootWeights for each proof, its weight times its a
   * @param remainder the coefficients of the weighted sum of their R
   */
  private record Claim(
      PointList commitment,
      PointList proofs,
      List<Fr> weights,
      List<Fr> rootWeights,
      List<Fr> remainder) {}

  /** The value of each blob's polynomial at its own point. */
  public static List<Fr> evaluate(Backend backend, List<byte[]> blobs, List<Fr> points) {
    List<Remainders.Division> divisions =
        IntStream.range(0, blobs.size())
            .mapToObj(i -> new Remainders.Division(List.of(blobs.get(i)), points.get(i)))
            .toList();
    return Remainders.of(backend, Blobs.DOMAIN, 1, divisions);
  }

  /**
   * Whether each of one or more blobs has its commitment. All of them together cost one MSM of a
   * blob's size.
   */
  public boolean commitsTo(Backend backend, List<PointList> commitments, List<byte[]> blobs) {
    Fr ratio = FIELD.random();
    List<Fr> combined = Remainders.combination(backend, blobs, ratio);
    try (KeyedSums sum = new KeyedSums(backend, 1, combined.size() + blobs.size())) {
      for (int j = 0; j < combined.size(); j++) {
        sum.add(0, combined.get(j).negate(), powers.points, j);
      }
      Fr weight = FIELD.one();
      for (PointList commitment : commitments) {
        sum.add(0, weight, commitment, 0);
        weight = weight.multiply(ratio);
      }
      return sum.finish().get(0).isInfinity();
    }
  }

  /** The places in the list of the openings that are false. */
  public BitSet wrongOpenings(Backend backend, List<Opening> openings) {
    List<Claim> claims = new ArrayList<>();
    for (Opening each : openings) {
      claims.add(
          new Claim(
              each.commitment(),
              each.proof(),
              List.of(FIELD.one()),
              List.of(each.z()),
              List.of(each.y())));
    }
    return wrong(backend, claims, tauG2);
  }

  /** The places in the list of the claims with a false proof, or a false cell. */
  public BitSet wrongCells(Backend backend, List<CellClaim> claims) {
    List<Proved> all = new ArrayList<>();
    for (CellClaim claim : claims) {
      Map<Integer, byte[]> cells = claim.cells();
      all.add(new Proved(claim.commitment(), claim.proofs(), cells.keySet(), Cells.filled(cells)));
    }
    return wrongCells(backend, Cells.DOMAIN, all);
  }

  /** As {@link #wrongCells}, without computing the cells. */
  public BitSet wrongCellsOfBlobs(Backend backend, List<BlobClaim> claims) {
    List<Integer> cells = IntStream.range(0, Blobs.CELLS).boxed().toList();
    List<Proved> all =
        claims.stream()
            .map(each -> new Proved(each.commitment(), each.proofs(), cells, List.of(each.blob())))
            .toList();
    return wrongCells(backend, Blobs.DOMAIN, all);
  }

  /** Some cells with their proofs, and values whose polynomial is 0 on the other cells. */
  private record Proved(
      PointList commitment, PointList proofs, Collection<Integer> cells, List<byte[]> values) {}

  /**
   * Cell k is the remainder of the values' polynomial f by X^64 - a_k. Weighted by the Lagrange
   * polynomials of the a_k at a random x, these add up to the remainder of f by X^64 - x.
   */
  private BitSet wrongCells(Backend backend, Domain domain, List<Proved> all) {
    if (all.isEmpty()) {
      return new BitSet();
    }
    Fr x = FIELD.random();
    List<Fr> weights = Cells.lagrangeWeights(x);
    List<Fr> rootWeights =
        IntStream.range(0, Blobs.CELLS)
            .mapToObj(cell -> weights.get(cell).multiply(Cells.ROOTS.get(Cells.exponent(cell))))
            .toList();
    List<Fr> remainders =
        Remainders.of(
            backend,
            domain,
            Cells.ELEMENTS,
            all.stream().map(each -> new Remainders.Division(each.values(), x)).toList());
    List<Claim> claims = new ArrayList<>();
    for (Proved each : all) {
      int first = claims.size() * Cells.ELEMENTS;
      claims.add(
          new Claim(
              each.commitment(),
              each.proofs(),
              each.cells().stream().map(weights::get).toList(),
              each.cells().stream().map(rootWeights::get).toList(),
              remainders.subList(first, first + Cells.ELEMENTS)));
    }
    return wrong(backend, claims, Objects.requireNonNull(cellPower));
  }

  /** Each claim keeps its own two sums, so that finding the false ones takes no more MSMs. */
  private BitSet wrong(Backend backend, List<Claim> claims, Point power) {
    if (claims.isEmpty()) {
      return new BitSet();
    }
    int terms =
        claims.stream()
            .mapToInt(each -> 2 * each.weights().size() + 1 + each.remainder().size())
            .sum();
    List<Point> sides;
    try (KeyedSums sums = new KeyedSums(backend, 2 * claims.size(), terms)) {
      Fr ratio = FIELD.random();
      Fr factor = ratio;
      for (int i = 0; i < claims.size(); i++, factor = factor.multiply(ratio)) {
        add(claims.get(i), factor, sums, 2 * i, 2 * i + 1);
      }
      sides = sums.finish();
    }
    return PairingSearch.wrong(
        IntStream.range(0, claims.size())
            .mapToObj(i -> new PairingSearch.Equation(i, sides.get(2 * i), sides.get(2 * i + 1)))
            .toList(),
        power);
  }

  private void add(Claim claim, Fr factor, KeyedSums sums, int left, int right) {
    UnaryOperator<Fr> scale = factor.multiplier();
    for (int k = 0; k < claim.weights().size(); k++) {
      sums.add(left, scale.apply(claim.weights().get(k)), claim.proofs(), k);
      sums.add(right, scale.apply(claim.rootWeights().get(k)), claim.proofs(), k);
    }
    Fr total = claim.weights().stream().reduce(FIELD.zero(), Fr::add);
    sums.add(right, scale.apply(total), claim.commitment(), 0);
    UnaryOperator<Fr> scaleAndNegate = factor.negate().multiplier();
    for (int j = 0; j < claim.remainder().size(); j++) {
      sums.add(right, scaleAndNegate.apply(claim.remainder().get(j)), powers.points, j);
    }
  }
}
