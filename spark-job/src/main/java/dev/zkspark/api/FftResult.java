package dev.zkspark.api;

/** The outcome of one FFT, which has been written to a table. */
public final class FftResult {
  private final long size;
  private final JobStats stats;

  FftResult(long size, JobStats stats) {
    this.size = size;
    this.stats = stats;
  }

  /** The rows written, which are more than those read if the input was padded. */
  public long size() {
    return size;
  }

  /** What the job did. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "FftResult[size=%s, stats=%s]".formatted(size, stats);
  }
}
