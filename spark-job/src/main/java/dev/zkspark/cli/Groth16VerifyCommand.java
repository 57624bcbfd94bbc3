package dev.zkspark.cli;

import dev.zkspark.api.VerifyingKey;
import dev.zkspark.compute.Device;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.TaskTimes;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Verifies a proof, on the driver's CPU. One that is not valid gives status 3.")
final class Groth16VerifyCommand extends CurveCommand {
  @Option(
      names = "--key",
      required = true,
      paramLabel = "FILE",
      description = "A verification_key.json or a .zkey.")
  private String key;

  @Option(names = "--proof", required = true, paramLabel = "FILE", description = "A proof.json.")
  private String proof;

  @Option(names = "--public", required = true, paramLabel = "FILE", description = "A public.json.")
  private String signals;

  @Override
  Job prepare() {
    require(!paths().contains(""), "--key, --proof and --public must not be empty");
    return () -> {
      VerifyingKey verifier = zkSpark().groth16().verifyingKey(key);
      verifier.verify(proof, signals);
      return describe(verifier, new Report().with("valid", true));
    };
  }

  @Override
  List<String> paths() {
    return List.of(key, proof, signals);
  }

  /** Adds the key's fields to a result. Its rows are the points of IC. */
  static Report describe(VerifyingKey key, Report report) {
    return report
        .with("n_public", key.publicSignals())
        .count(
            Curve.valueOf(key.curve().name()),
            Device.CPU,
            key.publicSignals() + 1L,
            TaskTimes.NONE);
  }
}
