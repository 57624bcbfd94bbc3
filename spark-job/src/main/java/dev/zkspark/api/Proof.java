package dev.zkspark.api;

/** A Groth16 proof, which has been blinded with fresh randomness and verified. */
public final class Proof {
  private final String json;
  private final String publicJson;
  private final JobStats stats;

  Proof(String json, String publicJson, JobStats stats) {
    this.json = json;
    this.publicJson = publicJson;
    this.stats = stats;
  }

  /** The text of snarkjs's proof.json. */
  public String json() {
    return json;
  }

  /** The text of snarkjs's public.json: the public signals that the proof is about. */
  public String publicJson() {
    return publicJson;
  }

  /** What the job did. Its one row is the proof. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return json;
  }
}
