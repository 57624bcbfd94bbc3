package dev.zkspark.job.convert;

import dev.zkspark.curve.Curve;
import dev.zkspark.executor.TaskTimes;
import java.util.Map;

/**
 * The outcome of an import.
 *
 * @param points the file's single points by name, compressed, as 0x and hex digits
 * @param tables each table's row count by name; the empty name stands for the output itself
 */
public record Imported(
    Curve curve,
    Map<String, Object> header,
    Map<String, String> points,
    Map<String, Long> tables,
    TaskTimes times) {
  /** The header's key for the number of rows in a table of rejects. */
  public static final String REJECTED = "rejected";
}
