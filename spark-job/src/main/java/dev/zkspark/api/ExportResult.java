package dev.zkspark.api;

/** The outcome of an export, whose file has been written. */
public final class ExportResult {
  private final long bytes;
  private final JobStats stats;

  ExportResult(long bytes, JobStats stats) {
    this.bytes = bytes;
    this.stats = stats;
  }

  /** The size of the file. */
  public long bytes() {
    return bytes;
  }

  /** What the job did. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "ExportResult[bytes=%s, stats=%s]".formatted(bytes, stats);
  }
}
