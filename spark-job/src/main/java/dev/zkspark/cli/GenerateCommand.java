package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.api.MsmResult;
import dev.zkspark.api.Output;
import dev.zkspark.job.generate.GenerateJob;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "generate",
    description = "Writes a table of distinct points and random scalars, and gives its MSM.")
final class GenerateCommand extends CurveCommand {
  @Option(names = "--group", required = true, paramLabel = "g1|g2", description = "Of the points.")
  private Group group;

  @Option(names = "--rows", required = true, paramLabel = "N", description = "How many rows.")
  private long rows;

  @Option(names = "--seed", paramLabel = "S", description = "Decides every row. Default: 0.")
  private long seed;

  @Option(names = "--out", required = true, paramLabel = "TABLE", description = "A new folder.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Override
  Job prepare() {
    requireRows(rows);
    Output output = overwrite.at(out);
    return () -> {
      MsmResult known = zkSpark().generate(group, rows, seed, output);
      return new Report().with(known).with("out", out).count(known.stats());
    };
  }

  @Override
  List<String> paths() {
    return List.of(out);
  }

  static void requireRows(long rows) {
    require(
        rows >= 0 && rows <= GenerateJob.MAX_ROWS,
        "--rows must be from 0 to " + GenerateJob.MAX_ROWS);
  }
}
