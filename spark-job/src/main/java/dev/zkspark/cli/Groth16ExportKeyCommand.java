package dev.zkspark.cli;

import dev.zkspark.api.Output;
import dev.zkspark.api.VerifyingKey;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export-key",
    description = "Writes a key's verification_key.json, as snarkjs does.")
final class Groth16ExportKeyCommand extends CurveCommand {
  @Option(names = "--zkey", required = true, paramLabel = "KEY", description = "A .zkey file.")
  private String zkey;

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "A new file.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Override
  Job prepare() {
    require(!zkey.isEmpty(), "--zkey must not be empty");
    Output output = overwrite.at(out);
    return () -> {
      VerifyingKey key = zkSpark().groth16().verifyingKey(zkey);
      key.export(output);
      return Groth16VerifyCommand.describe(key, new Report().with("out", out));
    };
  }

  @Override
  List<String> paths() {
    return List.of(zkey, out);
  }
}
