package dev.zkspark.api;

/** The outcome of a job over blobs that gives no DataFrame. */
public final class KzgResult {
  private final long rejected;
  private final long unchecked;
  private final JobStats stats;

  KzgResult(long rejected, long unchecked, JobStats stats) {
    this.unchecked = unchecked;
    this.rejected = rejected;
    this.stats = stats;
  }

  /** The rows that were set aside. */
  public long rejected() {
    return rejected;
  }

  /** The good rows whose blob comes from just 64 cells, with no commitment to check it by. */
  public long unchecked() {
    return unchecked;
  }

  /** What the job did. Its rows are the good ones. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "KzgResult[rejected=%s, unchecked=%s, stats=%s]".formatted(rejected, unchecked, stats);
  }
}
