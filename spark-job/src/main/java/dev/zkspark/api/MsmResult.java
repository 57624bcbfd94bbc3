package dev.zkspark.api;

import dev.zkspark.curve.Point;
import java.util.HexFormat;

/** The sum of one MSM. */
public final class MsmResult {
  private final Point sum;
  private final JobStats stats;

  MsmResult(Point sum, JobStats stats) {
    this.sum = sum;
    this.stats = stats;
  }

  /** The sum, compressed, in the curve's default {@link PointEncoding}. */
  public byte[] compressed() {
    return sum.toCompressed();
  }

  /** The sum, uncompressed, in the curve's default {@link PointEncoding}. */
  public byte[] uncompressed() {
    return sum.toUncompressed();
  }

  /** {@link #compressed} as {@code 0x} and lower-case hex. */
  public String hex() {
    return "0x" + HexFormat.of().formatHex(compressed());
  }

  /** What the job did. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return hex();
  }
}
