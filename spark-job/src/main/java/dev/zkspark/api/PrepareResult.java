package dev.zkspark.api;

import dev.zkspark.job.prepare.PrepareJob;
import java.util.List;

/** The outcome of preparing a ceremony. */
public final class PrepareResult {
  private final PrepareJob.Result result;
  private final JobStats stats;

  PrepareResult(PrepareJob.Result result, JobStats stats) {
    this.result = result;
    this.stats = stats;
  }

  /** The output serves circuits of up to 2^power constraints. */
  public int power() {
    return result.power();
  }

  /** The number of blocks, the units in which work is verified and saved. */
  public int blocks() {
    return result.blocks();
  }

  /** How many of them an earlier run had finished. */
  public int resumedBlocks() {
    return result.resumedBlocks();
  }

  /**
   * Empty unless the input's lists are not powers of one tau. The output is written all the same,
   * but no key should be made from it.
   */
  public List<String> warnings() {
    return result.warnings();
  }

  /** What this run did. Its rows are the points that it computed. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "PrepareResult[power=%s, blocks=%s, resumedBlocks=%s, warnings=%s, stats=%s]"
        .formatted(power(), blocks(), resumedBlocks(), warnings(), stats);
  }
}
