package dev.zkspark.protocol;

import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.io.Serializable;
import java.util.Optional;

/** Turns a witness's sums into a proof: Groth 2016, section 3.2. It holds a key's single points. */
public record Groth16Prover(Groth16Key key, Point betaG1, Point deltaG1) implements Serializable {

  /**
   * Blinds the sums with fresh secrets, and verifies the result. It is empty if the proof fails,
   * which is the only sign that a witness does not satisfy the circuit.
   */
  public Optional<Groth16Proof> prove(Groth16Sums sums) {
    Fr r = betaG1.group().curve().scalars().random();
    Fr s = r.field().random();
    Point a = key.alpha().add(sums.a()).add(deltaG1.multiply(r));
    Point b = key.beta().add(sums.bG2()).add(key.delta().multiply(s));
    // The paper adds r B and subtracts r s delta, which comes to r times B without its blinding.
    Point c = sums.c().add(a.multiply(s)).add(betaG1.add(sums.bG1()).multiply(r));
    return Optional.of(new Groth16Proof(a, b, c))
        .filter(proof -> key.accepts(proof, sums.signals()));
  }
}
