package dev.zkspark.cli;

import dev.zkspark.api.Ceremonies;
import dev.zkspark.api.CeremonyResult;
import dev.zkspark.api.Contribution;
import dev.zkspark.api.VerifyCeremonyOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Verifies a ceremony or key, and lists its contributions.")
final class CeremonyVerifyCommand extends CurveCommand {
  private enum Kind {
    PTAU,
    ZKEY,
    POWERSOFTAU
  }

  @Parameters(
      index = "0",
      paramLabel = "ptau|zkey|powersoftau",
      description = "A .ptau or .zkey file of snarkjs, or a bellman challenge or response.")
  private Kind kind;

  @Parameters(index = "1", paramLabel = "PATH", description = "The file.")
  private String input;

  @Option(names = "--r1cs", paramLabel = "FILE", description = "For a zkey: its circuit.")
  private String r1cs = "";

  @Option(names = "--ptau", paramLabel = "FILE", description = "For a zkey: its ceremony.")
  private String ptau = "";

  @Mixin private BeaconLimitOption slowest;

  @Mixin private ScratchOption scratch;

  @Override
  Job prepare() {
    require(!input.isEmpty(), "PATH may not be empty");
    if (kind == Kind.ZKEY) {
      require(!r1cs.isEmpty() && !ptau.isEmpty(), "verifying a zkey takes --r1cs and --ptau");
    } else {
      require(
          r1cs.isEmpty() && ptau.isEmpty() && scratch.parent().isEmpty(),
          "--r1cs, --ptau and --scratch are for verifying a zkey");
    }
    VerifyCeremonyOptions limited =
        VerifyCeremonyOptions.defaults().withMaxIterationsExp(slowest.limit);
    VerifyCeremonyOptions options = scratch.parent().map(limited::withScratch).orElse(limited);
    return () -> {
      Ceremonies ceremonies = zkSpark().ceremonies();
      return report(
          switch (kind) {
            case PTAU -> ceremonies.verifyPtau(input, options);
            case ZKEY -> ceremonies.verifyZkey(input, r1cs, ptau, options);
            case POWERSOFTAU -> ceremonies.verifyPowersOfTau(input);
          });
    };
  }

  private Report report(CeremonyResult result) {
    List<Map<String, Object>> contributions = new ArrayList<>();
    for (Contribution each : result.contributions()) {
      contributions.add(CeremonyCommand.fieldsOf(contributions.size() + 1, each));
    }
    return new Report()
        .with("valid", true)
        .with("power", result.power())
        .with("contributions_checked", kind != Kind.POWERSOFTAU)
        .with("contributions", contributions)
        .count(result.stats());
  }

  @Override
  List<String> paths() {
    return Stream.of(input, r1cs, ptau).filter(path -> !path.isEmpty()).toList();
  }
}
