package dev.zkspark.protocol;

import dev.zkspark.curve.Point;
import dev.zkspark.pairing.Pairing;
import java.io.Serializable;
import java.util.List;

/**
 * The four points with which Groth16 proofs are verified: alpha in G1, and the rest in G2. See
 * Groth, "On the size of pairing-based non-interactive arguments", 2016, section 3.2.
 */
public record Groth16Key(Point alpha, Point beta, Point gamma, Point delta)
    implements Serializable {
  /**
   * Whether e(A, B) = e(alpha, beta) e(signals, gamma) e(C, delta). The caller has checked that
   * every point lies in its group.
   *
   * @param signals the MSM of the key's list IC with 1 and the public signals
   */
  public boolean accepts(Groth16Proof proof, Point signals) {
    return Pairing.isProductOne(
        alpha.group().curve(),
        List.of(
            new Pairing.Pair(proof.a().negate(), proof.b()),
            new Pairing.Pair(alpha, beta),
            new Pairing.Pair(signals, gamma),
            new Pairing.Pair(proof.c(), delta)));
  }
}
