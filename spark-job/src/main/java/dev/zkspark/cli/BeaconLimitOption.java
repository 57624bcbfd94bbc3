package dev.zkspark.cli;

import dev.zkspark.job.ceremony.Chain;
import picocli.CommandLine.Option;

/** How slow a beacon may be. */
final class BeaconLimitOption {
  @Option(
      names = "--max-iterations-exp",
      paramLabel = "E",
      description = "Refuse a beacon of more than 2^E iterations. Default: ${DEFAULT-VALUE}.")
  int limit = Chain.DEFAULT_MAX_ITERATIONS_EXP;
}
