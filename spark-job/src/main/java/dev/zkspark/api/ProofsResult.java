package dev.zkspark.api;

/** The outcome of proving many witnesses, whose proofs have been written to a table. */
public final class ProofsResult {
  private final long rejected;
  private final long skipped;
  private final JobStats stats;

  ProofsResult(long rejected, long skipped, JobStats stats) {
    this.rejected = rejected;
    this.skipped = skipped;
    this.stats = stats;
  }

  /** The witnesses that were set aside. */
  public long rejected() {
    return rejected;
  }

  /** The files that were passed over, as their names do not end in .wtns. */
  public long skipped() {
    return skipped;
  }

  /** What the job did. Its rows are the proofs. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "ProofsResult[rejected=%s, skipped=%s, stats=%s]".formatted(rejected, skipped, stats);
  }
}
