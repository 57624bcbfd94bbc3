package dev.zkspark.protocol;

import dev.zkspark.curve.Point;
import java.io.Serializable;

/**
 * The MSMs of one witness with a Groth16 key, or with a part of it. They are not blinded, and so
 * are as secret as the witness.
 *
 * @param signals with the list IC, which the verifier computes too
 * @param c the sum of those with the lists L and H
 */
public record Groth16Sums(Point signals, Point a, Point bG1, Point bG2, Point c)
    implements Serializable {
  /** The sums of two parts of a key together. */
  public Groth16Sums plus(Groth16Sums other) {
    return new Groth16Sums(
        signals.add(other.signals),
        a.add(other.a),
        bG1.add(other.bG1),
        bG2.add(other.bG2),
        c.add(other.c));
  }

  @Override
  public String toString() {
    return "Groth16Sums[hidden]";
  }
}
