package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.PointCheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that change an MSM's speed, and on valid input never its result. */
final class TuningOptions {
  @Option(
      names = "--check",
      paramLabel = "subgroup|curve",
      description = "What to check of every point. Default: subgroup. curve is for trusted points.")
  private PointCheck check = PointCheck.SUBGROUP;

  @Option(names = "--base-groups", paramLabel = "N", description = "Split the rows N ways.")
  private @Nullable Integer baseGroups;

  @Option(names = "--window-groups", paramLabel = "N", description = "Split the windows N ways.")
  private @Nullable Integer windowGroups;

  @Option(names = "--window-bits", paramLabel = "N", description = "A window's width, 2 to 22.")
  private @Nullable Integer windowBits;

  MsmOptions.Builder builder(Group group) {
    MsmOptions.Builder builder = MsmOptions.builder(group).check(check);
    if (baseGroups != null) {
      builder.baseGroups(baseGroups);
    }
    if (windowGroups != null) {
      builder.windowGroups(windowGroups);
    }
    if (windowBits != null) {
      builder.windowBits(windowBits);
    }
    return builder;
  }

  PointCheck check() {
    return check;
  }
}
