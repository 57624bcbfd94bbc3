package dev.zkspark.job.setup;

import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Zkey.PointList;
import java.io.Serializable;
import java.util.List;

/**
 * A vector of the key with a point for each wire: a sum of matrices, each times a Lagrange basis.
 *
 * @param lists the key's lists that the vector is cut into
 * @param bases for each of the matrices, the place of its basis in {@link CeremonyLists#lists}
 */
record Product(List<PointList> lists, List<Integer> matrices, List<Integer> bases)
    implements Serializable {
  private static final int TAU_G1 = 0;
  private static final int TAU_G2 = 1;
  private static final int ALPHA_TAU_G1 = 2;
  private static final int BETA_TAU_G1 = 3;

  /** beta A + alpha B + C, which the public wires have in IC and the others in L. */
  private static final Product COMBINED =
      new Product(
          List.of(PointList.IC, PointList.L),
          List.of(R1cs.A, R1cs.B, R1cs.C),
          List.of(BETA_TAU_G1, ALPHA_TAU_G1, TAU_G1));

  /**
   * The products of each pass over the constraints, in the order in which they are hashed. The hash
   * is serial and starts with IC, so a short first pass lets it overlap the second.
   */
  static final List<List<Product>> PASSES =
      List.of(
          List.of(COMBINED),
          List.of(
              new Product(List.of(PointList.A), List.of(R1cs.A), List.of(TAU_G1)),
              new Product(List.of(PointList.B_G1), List.of(R1cs.B), List.of(TAU_G1)),
              new Product(List.of(PointList.B_G2), List.of(R1cs.B), List.of(TAU_G2))));
}
