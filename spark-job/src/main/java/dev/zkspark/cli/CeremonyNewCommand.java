package dev.zkspark.cli;

import dev.zkspark.api.CeremonyResult;
import dev.zkspark.api.Output;
import dev.zkspark.job.ceremony.NewCeremony;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "new", description = "Starts a powers-of-tau ceremony, in a .ptau file.")
final class CeremonyNewCommand extends CurveCommand {
  @Option(
      names = "--power",
      required = true,
      paramLabel = "K",
      description = "From 1 to 28. The ceremony serves circuits of up to 2^K constraints.")
  private int power;

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "A new .ptau file.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Override
  Job prepare() {
    NewCeremony.requirePower(power);
    Output output = overwrite.at(out);
    return () -> {
      CeremonyResult result = zkSpark().ceremonies().newPtau(power, output);
      return new Report().with("out", out).with("power", result.power()).count(result.stats());
    };
  }

  @Override
  List<String> paths() {
    return List.of(out);
  }
}
