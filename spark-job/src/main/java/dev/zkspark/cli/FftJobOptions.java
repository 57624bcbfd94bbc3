package dev.zkspark.cli;

import dev.zkspark.api.FftOptions;
import dev.zkspark.api.Group;
import dev.zkspark.api.PointCheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that change an FFT job's speed, and on valid input never its result. */
final class FftJobOptions {
  @Option(names = "--verify", description = "Check the output against the input before the commit.")
  private boolean verify;

  @Option(names = "--partitions", paramLabel = "P", description = "The tasks of each stage.")
  private @Nullable Integer partitions;

  @Option(
      names = "--check",
      paramLabel = "subgroup|curve",
      description = "What to check of every point. Default: subgroup. curve is for trusted points.")
  private PointCheck check = PointCheck.SUBGROUP;

  /** Over scalars, if there is no group. */
  FftOptions.Builder builder(@Nullable Group group) {
    FftOptions.Builder builder =
        group == null ? FftOptions.overScalars() : FftOptions.overPoints(group);
    if (partitions != null) {
      builder.partitions(partitions);
    }
    return builder.verify(verify).check(check);
  }

  boolean verify() {
    return verify;
  }
}
