package dev.zkspark.cli;

import dev.zkspark.api.Output;
import picocli.CommandLine.Option;

/** Whether a command may replace what is already at the paths that it writes. */
final class OverwriteOption {
  @Option(names = "--overwrite", description = "Replace the output once the job has succeeded.")
  boolean given;

  /** One of the command's outputs. */
  Output at(String path) {
    return Output.at(path).withOverwrite(given);
  }
}
