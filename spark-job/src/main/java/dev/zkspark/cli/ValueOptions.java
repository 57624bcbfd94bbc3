package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.api.PointCheck;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that import and export share. */
final class ValueOptions {
  @Option(
      names = "--group",
      paramLabel = "g1|g2",
      description = "raw, hex: the values are points of this group, not scalars.")
  @Nullable Group group;

  @Option(names = "--compressed", description = "raw, hex: the file's points are compressed.")
  boolean compressed;

  @Option(
      names = "--reduce-scalars",
      description = "raw, hex: reduce scalars of r or more, not refuse them.")
  boolean reduceScalars;

  @Option(
      names = "--check",
      paramLabel = "subgroup|curve",
      description = "subgroup is the default; curve is for points that are already trusted.")
  PointCheck check = PointCheck.SUBGROUP;
}
