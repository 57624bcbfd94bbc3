package dev.zkspark.api;

/** The outcome of a job over blobs that gives no DataFrame. */
public final class KzgResult {
  private final long rejected;
  private final JobStats stats;

  KzgResult(long rejected, JobStats stats) {
    this.rejected = rejected;
    this.stats = stats;
  }

  /** The rows that were set aside. */
  public long rejected() {
    return rejected;
  }

  /** What the job did. Its rows are the good ones. */
  public JobStats stats() {
    return stats;
  }
}
