package dev.zkspark.api;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A finished result, which the executors keep in memory or on disk until this is closed. It
 * outlives the loss of an executor.
 */
public final class FrameResult implements AutoCloseable {
  private final Dataset<Row> frame;
  private final long rows;
  private final JobStats stats;
  private final Runnable release;
  private final AtomicBoolean closed = new AtomicBoolean();

  FrameResult(Dataset<Row> frame, long rows, JobStats stats, Runnable release) {
    this.frame = frame;
    this.rows = rows;
    this.stats = stats;
    this.release = release;
  }

  /**
   * The rows, with the columns that the same job would write to a table. Finish with them before
   * closing: afterwards each action on them computes the result again.
   *
   * @throws IllegalStateException if this has been closed
   */
  public Dataset<Row> dataFrame() {
    if (closed.get()) {
      throw new IllegalStateException("the result has been closed");
    }
    return frame;
  }

  /** The number of rows in the DataFrame. */
  public long rows() {
    return rows;
  }

  /** What the job did. */
  public JobStats stats() {
    return stats;
  }

  /** Frees the rows. Closing again does nothing. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      release.run();
    }
  }

  @Override
  public String toString() {
    return "FrameResult[rows=%s, columns=%s, stats=%s]"
        .formatted(rows, List.of(frame.columns()), stats);
  }
}
