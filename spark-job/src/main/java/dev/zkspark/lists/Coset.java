package dev.zkspark.lists;

import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.formats.Ptau;
import java.util.List;

/** The 2^logSize scalars shift w^i, where w is snarkjs's root of unity of that order. */
public record Coset(int logSize, Fr shift) {
  /**
   * The scalars at which a .ptau's Lagrange basis of size 2^logSize interpolates, in its order.
   * These are the roots of unity if the field has enough. Else they are all that it has, and then
   * their multiples by the square of the roots' base (ffjavascript's lagrangeEvaluations).
   *
   * @param twoAdicity the field's {@code maxLogSize}, which tests lower
   */
  public static List<Coset> ofBasis(ScalarField field, int logSize, int twoAdicity) {
    return logSize <= twoAdicity
        ? List.of(new Coset(logSize, field.one()))
        : List.of(
            new Coset(twoAdicity, field.one()),
            new Coset(twoAdicity, field.of(Ptau.ROOT_BASE).pow(2)));
  }

  /** The number of scalars. */
  public long size() {
    return 1L << logSize;
  }

  /** The root of unity w. */
  public Fr root() {
    return shift.field().rootOfUnity(Ptau.ROOT_BASE, logSize);
  }
}
