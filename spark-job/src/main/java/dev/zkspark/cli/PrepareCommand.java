package dev.zkspark.cli;

import dev.zkspark.api.Ceremonies;
import dev.zkspark.api.Format;
import dev.zkspark.api.Output;
import dev.zkspark.api.PrepareOptions;
import dev.zkspark.api.PrepareResult;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "prepare", description = "Computes a ceremony's Lagrange bases for phase 2.")
final class PrepareCommand extends CurveCommand {
  @Parameters(
      index = "0",
      paramLabel = "ptau|powersoftau",
      converter = Converters.CeremonyFormat.class,
      description = "A snarkjs .ptau file, or a bellman challenge or response.")
  private Format format;

  @Parameters(index = "1", paramLabel = "PATH", description = "The ceremony's file.")
  private String input;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "PATH",
      description = "A new .ptau file, or for powersoftau a new folder of phase1radix2m files.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Option(names = "--resume", description = "Go on from the blocks that an unfinished run left.")
  private boolean resume;

  @Option(
      names = "--power",
      paramLabel = "K",
      description = "Cut the ceremony down first, for circuits of up to 2^K constraints.")
  private @Nullable Integer power;

  @Option(
      names = "--to",
      paramLabel = "ptau",
      description = "For powersoftau, write a .ptau file instead of phase1radix2m files.")
  private @Nullable String to;

  @Override
  Job prepare() {
    require(!input.isEmpty() && !out.isEmpty(), "PATH and --out may not be empty");
    Output output = overwrite.at(out);
    require(to == null || to.equalsIgnoreCase("ptau"), "--to takes only ptau");
    PrepareOptions whole = PrepareOptions.defaults().withResume(resume).withPtauOutput(to != null);
    PrepareOptions options = power == null ? whole : whole.withPower(power);
    return () -> {
      Ceremonies ceremonies = zkSpark().ceremonies();
      PrepareResult result =
          format == Format.PTAU
              ? ceremonies.preparePtau(input, output, options)
              : ceremonies.preparePowersOfTau(input, output, options);
      return new Report()
          .with("out", out)
          .with("power", result.power())
          .with("blocks", result.blocks())
          .with("resumed_blocks", result.resumedBlocks())
          .with("warnings", result.warnings())
          .count(result.stats());
    };
  }

  @Override
  List<String> paths() {
    return List.of(input, out);
  }
}
