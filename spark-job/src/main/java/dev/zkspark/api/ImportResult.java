package dev.zkspark.api;

import dev.zkspark.job.convert.Imported;
import java.util.Collections;
import java.util.Map;

/** The outcome of an import, whose tables have been written. Its maps cannot be changed. */
public final class ImportResult {
  private final String folder;
  private final Map<String, Object> header;
  private final Map<String, String> points;
  private final Map<String, Long> tables;
  private final JobStats stats;

  ImportResult(String folder, Imported imported, JobStats stats) {
    this.folder = folder;
    this.header = Collections.unmodifiableMap(imported.header());
    this.points = Collections.unmodifiableMap(imported.points());
    this.tables =
        imported.tables().containsKey("")
            ? Map.of()
            : Collections.unmodifiableMap(imported.tables());
    this.stats = stats;
  }

  /**
   * What the file says of itself, such as {@code power} or {@code n_public}. Each value is a {@link
   * Long}, a {@link Boolean} or a {@link String}.
   */
  public Map<String, Object> header() {
    return header;
  }

  /** The file's single points, such as {@code beta_g2}: as {@link MsmResult#hex} gives a point. */
  public Map<String, String> points() {
    return points;
  }

  /** The rows of each table in the output, by name. It is empty if the output is itself a table. */
  public Map<String, Long> tables() {
    return tables;
  }

  /**
   * One of {@link #tables}, as another job's input.
   *
   * @throws IllegalArgumentException if there is none of this name
   */
  public Table table(String name) {
    if (!tables.containsKey(name)) {
      throw new IllegalArgumentException("there is no table " + name + " in " + tables.keySet());
    }
    return Table.parquet(folder + "/" + name);
  }

  /** The number of rows in the table of rejects, or 0 if there is none. */
  public long rejected() {
    return (Long) header.getOrDefault(Imported.REJECTED, 0L);
  }

  /** What the job did. Its rows are those of all tables. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "ImportResult[header=%s, tables=%s, stats=%s]".formatted(header, tables, stats);
  }
}
