package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.SnarkjsDocument;
import dev.zkspark.formats.SnarkjsJson;
import dev.zkspark.formats.VerificationKey;
import dev.zkspark.formats.Verifier;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.StagedOutput;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;

/**
 * The part of a Groth16 key that verifies proofs, which has passed its checks. Verifying takes the
 * calling thread's CPU, and starts no Spark job. It is safe to share between threads.
 */
public final class VerifyingKey {
  private final Cluster cluster;
  private final InputFile source;
  private final VerificationKey key;

  private VerifyingKey(Jobs jobs, String path) {
    cluster = jobs.cluster();
    source = InputFile.at(cluster.spark(), path);
    key = VerificationKey.read(source);
    jobs.choice().with(source.name(), key.curve());
    // With gamma = delta, (alpha, beta, minus the signals' sum) is a proof of any signals.
    if (key.points().gamma().equals(key.points().delta())) {
      cluster.say(
          source.name() + ": nobody has contributed to this key, so anyone can forge its proofs");
    }
  }

  static VerifyingKey read(Jobs jobs, String path) {
    Arguments.nonEmpty("the key's path", path);
    return Internals.translatingErrors(() -> new VerifyingKey(jobs, path));
  }

  /** The curve of the key and its proofs. */
  public Curve curve() {
    return Internals.toPublic(key.curve());
  }

  /** How many public signals each proof has. */
  public int publicSignals() {
    return key.publics();
  }

  /**
   * Returns if a proof.json is valid for a public.json, and else throws.
   *
   * @throws VerificationException if both are well formed, but the proof is not valid
   * @throws InvalidInputException its superclass, for any other fault in either: bad JSON, a point
   *     outside its group, a signal of r or more, or a wrong number of signals
   */
  public void verify(String proofPath, String publicPath) {
    Arguments.nonEmpty("the proof's path", proofPath);
    Arguments.nonEmpty("the public signals' path", publicPath);
    verify(() -> document(proofPath), () -> document(publicPath));
  }

  private void verify(Supplier<SnarkjsDocument> proof, Supplier<SnarkjsDocument> signals) {
    Internals.translatingErrors(
        () -> {
          Verifier.verify(key, proof.get(), signals.get());
          return this;
        });
  }

  /**
   * As {@link #verify(String, String)}, for the files' text, such as a row of a table of proofs.
   */
  public void verifyJson(String proofJson, String publicJson) {
    verify(
        () -> SnarkjsDocument.parse("proof", proofJson),
        () -> SnarkjsDocument.parse("public", publicJson));
  }

  /** The text of snarkjs's verification_key.json. */
  public String json() {
    return SnarkjsJson.key(key);
  }

  /** Writes {@link #json} as a file. */
  public void export(Output out) {
    Internals.translatingErrors(
        () -> {
          try (StagedOutput output =
                  StagedOutput.prepareFile(
                      cluster.spark(), out.path, out.overwrite, List.of(source.asInput()));
              ByteWriter text = output.parts().bytes()) {
            text.write(StandardCharsets.UTF_8.encode(json()));
            output.commitFile(List.of(text.finish()), cluster.spark().sc().longAccumulator());
          }
          return this;
        });
  }

  private SnarkjsDocument document(String path) {
    return SnarkjsDocument.read(InputFile.at(cluster.spark(), path));
  }

  @Override
  public String toString() {
    return "VerifyingKey[file=%s, curve=%s, publicSignals=%s]"
        .formatted(source.name(), curve(), publicSignals());
  }
}
