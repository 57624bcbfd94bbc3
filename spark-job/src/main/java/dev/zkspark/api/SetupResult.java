package dev.zkspark.api;

import dev.zkspark.formats.R1cs;
import dev.zkspark.job.setup.InitialKey;
import java.util.HexFormat;

/** The outcome of a setup. */
public final class SetupResult {
  private final R1cs circuit;
  private final long domain;
  private final byte[] hash;
  private final boolean tauIsOne;
  private final JobStats stats;

  SetupResult(InitialKey key, boolean tauIsOne, JobStats stats) {
    this.circuit = key.circuit();
    this.domain = key.domain();
    this.hash = key.hash();
    this.tauIsOne = tauIsOne;
    this.stats = stats;
  }

  /** The number of the circuit's constraints. */
  public long constraints() {
    return circuit.constraints();
  }

  /** The length of a witness: the constant 1, the public signals, and then the private ones. */
  public long variables() {
    return circuit.variables();
  }

  /** The number of public signals: outputs and public inputs. */
  public long publicSignals() {
    return circuit.publics();
  }

  /** The least power of a ceremony that serves the circuit. The key's domain has 2^power rows. */
  public int power() {
    return Long.numberOfTrailingZeros(domain);
  }

  /** The 64 bytes that snarkjs prints as the circuit's hash, in hexadecimal. */
  public String circuitHash() {
    return HexFormat.of().formatHex(hash);
  }

  /** Why the key must not be used as it is. */
  public String warning() {
    return tauIsOne
        ? "nobody has contributed to the .ptau file, so anyone can forge this key's proofs, even after contributions to the key"
        : "the key is unsafe until someone has contributed to it: until then, anyone can forge its proofs";
  }

  /** What the job did. Its rows are the constraints. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return ("SetupResult[constraints=%s, variables=%s, publicSignals=%s, power=%s,"
            + " circuitHash=%s, stats=%s]")
        .formatted(constraints(), variables(), publicSignals(), power(), circuitHash(), stats);
  }
}
