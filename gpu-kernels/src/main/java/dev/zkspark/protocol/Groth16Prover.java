package dev.zkspark.protocol;

import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.io.Serializable;
import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.Optional;

/** Turns a witness's sums into a proof: Groth 2016, section 3.2. It holds a key's single points. */
public record Groth16Prover(Groth16Key key, Point betaG1, Point deltaG1) implements Serializable {
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Twice a scalar's bits, so that reducing them modulo r leaves no measurable bias. */
  private static final int RANDOM_BITS = 2 * Fr.BYTES * Byte.SIZE;

  /**
   * Blinds the sums with fresh secrets, and verifies the result. It is empty if the proof fails,
   * which is the only sign that a witness does not satisfy the circuit.
   */
  public Optional<Groth16Proof> prove(Groth16Sums sums) {
    Fr r = secret();
    Fr s = secret();
    Point a = key.alpha().add(sums.a()).add(deltaG1.multiply(r));
    Point b = key.beta().add(sums.bG2()).add(key.delta().multiply(s));
    // The paper adds r B and subtracts r s delta, which comes to r times B without its blinding.
    Point c = sums.c().add(a.multiply(s)).add(betaG1.add(sums.bG1()).multiply(r));
    return Optional.of(new Groth16Proof(a, b, c))
        .filter(proof -> key.accepts(proof, sums.signals()));
  }

  private Fr secret() {
    return betaG1.group().curve().scalars().of(new BigInteger(RANDOM_BITS, RANDOM));
  }
}
