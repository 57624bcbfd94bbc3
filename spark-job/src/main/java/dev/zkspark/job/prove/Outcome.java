package dev.zkspark.job.prove;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.NotVerifiedException;
import java.io.Serializable;

/** What became of one witness. */
public sealed interface Outcome extends Serializable {
  /** Whose outcome it is. */
  Witness witness();

  /** A proof that has been verified, as the text of snarkjs's proof.json and public.json. */
  record Proved(Witness witness, String proof, String signals) implements Outcome {}

  /**
   * A witness without a proof.
   *
   * @param unsatisfied whether its file is sound, but its proof did not verify
   */
  record Rejected(Witness witness, BadInput problem, boolean unsatisfied) implements Outcome {
    /** The error that ends a job. */
    public BadInputException exception() {
      return unsatisfied ? new NotVerifiedException(problem) : new BadInputException(problem);
    }
  }

  /** The outcome of a proof that did not verify. */
  static Rejected unsatisfied(Witness witness) {
    return new Rejected(
        witness,
        BadInput.inFile(
                witness.file().name(),
                "its proof does not verify, so the witness does not satisfy the key's circuit, or the key is damaged")
            .withHint("give the circuit with --r1cs to learn which constraint fails"),
        true);
  }
}
