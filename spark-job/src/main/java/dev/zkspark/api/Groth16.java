package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.R1cs;
import dev.zkspark.job.setup.InitialKey;
import dev.zkspark.job.setup.SetupJob;

/**
 * Groth16 over the files of circom and snarkjs, whose headers give the curve.
 *
 * <pre>{@code
 * try (ProvingKey key = zk.groth16().open("circuit.zkey")) {
 *   Proof proof = key.prove("witness.wtns");
 * }
 * }</pre>
 *
 * <p>Paths are Hadoop URIs.
 */
public final class Groth16 {
  private final Jobs jobs;

  Groth16(Jobs jobs) {
    this.jobs = jobs;
  }

  /**
   * Writes the key that {@code snarkjs groth16 setup} makes of a circuit and a ceremony, which need
   * not be prepared. The key is unsafe until someone has contributed to it.
   */
  public SetupResult setup(String r1cs, String ptau, Output out) {
    Arguments.nonEmpty("the circuit's path", r1cs);
    Arguments.nonEmpty("the ceremony's path", ptau);
    Cluster cluster = jobs.cluster();
    return Internals.translatingErrors(
        () -> {
          R1cs circuit = R1cs.read(InputFile.at(cluster.spark(), r1cs));
          jobs.choice().with(circuit.file().name(), circuit.curve());
          Ptau ceremony = Ptau.read(InputFile.at(cluster.spark(), ptau));
          SetupJob job = new SetupJob(cluster, circuit, ceremony);
          boolean tauIsOne = job.tauIsOne();
          InitialKey key = job.write(out.path, out.overwrite);
          JobStats stats =
              jobs.stats(Internals.toPublic(circuit.curve()), circuit.constraints(), key.times());
          SetupResult result = new SetupResult(key, tauIsOne, stats);
          cluster.say(result.warning());
          return result;
        });
  }

  /** Opens a .zkey for proving. The caller closes it. */
  public ProvingKey open(String zkey) {
    return open(zkey, 1);
  }

  /**
   * As {@link #open(String)}, for a key that will make about that many proofs in all its calls.
   * From some hundreds on, each GPU first spends memory and a few seconds on making every proof
   * faster.
   */
  public ProvingKey open(String zkey, long expectedProofs) {
    return ProvingKey.open(jobs, zkey, expectedProofs);
  }

  /** Reads what verifies proofs from a verification_key.json or a .zkey, and checks it. */
  public VerifyingKey verifyingKey(String path) {
    return VerifyingKey.read(jobs, path);
  }
}
