package dev.zkspark.job.prove;

import dev.zkspark.field.Fr;
import dev.zkspark.formats.SnarkjsJson;
import dev.zkspark.protocol.Groth16Sums;
import dev.zkspark.spark.BadInput;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** What one or more shards contribute to the proof of one witness. */
sealed interface Share extends Serializable {
  /** Adds the share of the next shard. If both are refusals, the result is this one. */
  default Share plus(Share next) {
    if (this instanceof Sums one && next instanceof Sums other) {
      return new Sums(
          one.sums().plus(other.sums()),
          Stream.concat(one.signals().stream(), other.signals().stream()).toList());
    }
    return this instanceof Refused ? this : next;
  }

  /** The proof or the refusal, once all shards have been added. */
  default Outcome finish(ProverKey key, Witness witness) {
    if (this instanceof Sums all) {
      return key.prover()
          .prove(all.sums())
          .<Outcome>map(
              proof ->
                  new Outcome.Proved(
                      witness,
                      SnarkjsJson.proof(proof),
                      SnarkjsJson.signals(all.signals().subList(1, all.signals().size()))))
          .orElseGet(() -> Outcome.unsatisfied(witness));
    }
    return new Outcome.Rejected(witness, ((Refused) this).problem(), false);
  }

  /**
   * The shards' MSMs.
   *
   * @param signals those of the constant 1 and the public signals that the shards cover
   */
  record Sums(Groth16Sums sums, List<Fr> signals) implements Share {}

  /** The witness's file is bad. */
  record Refused(BadInput problem) implements Share {}
}
