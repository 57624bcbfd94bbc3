package dev.zkspark.cli;

import dev.zkspark.api.ProofsResult;
import dev.zkspark.api.ProvingKey;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "prove", description = "Makes a verified proof of one witness, or of each of many.")
final class Groth16ProveCommand extends CurveCommand {
  @Option(names = "--zkey", required = true, paramLabel = "KEY", description = "The proving key.")
  private String zkey;

  @Option(names = "--witness", paramLabel = "FILE", description = "One .wtns file.")
  private @Nullable String witness;

  @Option(
      names = "--witnesses",
      paramLabel = "PATH",
      description = "A folder or glob of .wtns files.")
  private @Nullable String witnesses;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "PATH",
      description = "A new folder: for proof.json and public.json, or with --witnesses a table.")
  private String out;

  @Option(
      names = "--r1cs",
      paramLabel = "FILE",
      description = "The circuit, to name the first constraint that a witness fails.")
  private @Nullable String r1cs;

  @Option(
      names = "--rejects",
      paramLabel = "TABLE",
      description = "With --witnesses: list bad witnesses here, with a reason, rather than fail.")
  private @Nullable String rejects;

  @Mixin private OverwriteOption overwrite;

  @Override
  Job prepare() {
    require((witness == null) != (witnesses == null), "give either --witness or --witnesses");
    require(rejects == null || witnesses != null, "--rejects needs --witnesses");
    require(!paths().contains(""), "a path may not be empty");
    return () -> {
      try (ProvingKey key = zkSpark().groth16().open(zkey)) {
        return prove(r1cs == null ? key : key.withCircuit(r1cs));
      }
    };
  }

  @Override
  List<String> paths() {
    return Stream.of(zkey, witness, witnesses, out, r1cs, rejects)
        .filter(Objects::nonNull)
        .toList();
  }

  private Report prove(ProvingKey key) {
    Report report =
        new Report()
            .with("out", out)
            .with("n_vars", key.variables())
            .with("n_public", key.publicSignals());
    if (witnesses == null) {
      return report.count(key.prove(Objects.requireNonNull(witness), overwrite.at(out)).stats());
    }
    ProofsResult result =
        rejects == null
            ? key.proveAll(witnesses, overwrite.at(out))
            : key.proveAll(witnesses, overwrite.at(out), overwrite.at(rejects));
    return report
        .with("rejected", result.rejected())
        .with("skipped", result.skipped())
        .count(result.stats());
  }
}
