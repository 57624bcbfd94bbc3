package dev.zkspark.api;

/** The outcome of a job that solved one problem for each key, and wrote the answers to a table. */
public final class KeyedResult {
  private final long keys;
  private final JobStats stats;

  KeyedResult(long keys, JobStats stats) {
    this.keys = keys;
    this.stats = stats;
  }

  /** The number of distinct keys. */
  public long keys() {
    return keys;
  }

  /** What the job did. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "KeyedResult[keys=%s, stats=%s]".formatted(keys, stats);
  }
}
