package dev.zkspark.cli;

import dev.zkspark.api.Output;
import dev.zkspark.api.SetupResult;
import java.util.List;
import org.apache.hadoop.mapreduce.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "setup",
    description = "Makes a circuit's proving key, which is unsafe until someone has contributed.")
final class Groth16SetupCommand extends CurveCommand {
  @Option(
      names = "--r1cs",
      required = true,
      paramLabel = "FILE",
      description = "The circuit, as circom compiles it.")
  private String r1cs;

  @Option(
      names = "--ptau",
      required = true,
      paramLabel = "FILE",
      description = "A powers-of-tau ceremony, prepared or not.")
  private String ptau;

  @Option(names = "--out", required = true, paramLabel = "KEY", description = "A new .zkey file.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Override
  Job prepare() {
    require(!paths().contains(""), "--r1cs, --ptau and --out may not be empty");
    Output output = overwrite.at(out);
    return () -> {
      SetupResult result = zkSpark().groth16().setup(r1cs, ptau, output);
      return new Report()
          .with("out", out)
          .with("n_constraints", result.constraints())
          .with("n_vars", result.variables())
          .with("n_public", result.publicSignals())
          .with("power", result.power())
          .with("circuit_hash", result.circuitHash())
          .with("warning", result.warning())
          .count(result.stats());
    };
  }

  @Override
  List<String> paths() {
    return List.of(r1cs, ptau, out);
  }
}
