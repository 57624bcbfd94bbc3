package dev.zkspark.msm;

import dev.zkspark.table.Scan;

/**
 * One of a job's two tables.
 *
 * @param path as the user gave it, for messages
 * @param indexed whether the scan has an index column
 */
public record Source(String path, Scan scan, boolean indexed) {
  long rows() {
    return scan.rows();
  }
}
