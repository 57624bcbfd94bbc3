package dev.zkspark.job.setup;

import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Zkey.PointList;
import java.util.List;

/**
 * A vector of the key with a point for each wire: a sum of matrices, each times a basis.
 *
 * @param lists the key's lists that the vector is cut into
 * @param bases for each of the matrices, its number among the {@link LagrangeBases}
 */
record Product(List<PointList> lists, List<Integer> matrices, List<Integer> bases) {
  /** The first is beta A + alpha B + C, which the public wires have in IC and the others in L. */
  static final List<Product> ALL =
      List.of(
          new Product(
              List.of(PointList.IC, PointList.L),
              List.of(R1cs.A, R1cs.B, R1cs.C),
              List.of(LagrangeBases.BETA_TAU_G1, LagrangeBases.ALPHA_TAU_G1, LagrangeBases.TAU_G1)),
          new Product(List.of(PointList.A), List.of(R1cs.A), List.of(LagrangeBases.TAU_G1)),
          new Product(List.of(PointList.B_G1), List.of(R1cs.B), List.of(LagrangeBases.TAU_G1)),
          new Product(List.of(PointList.B_G2), List.of(R1cs.B), List.of(LagrangeBases.TAU_G2)));
}
