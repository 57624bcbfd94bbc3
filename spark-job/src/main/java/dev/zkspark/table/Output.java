package dev.zkspark.table;

import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A table being written, which appears whole or not at all. Tasks write {@link Part}s through
 * {@link #parts}; the driver then commits them. Closing discards whatever was not committed.
 */
public final class Output implements AutoCloseable {
  private Output() {}

  /**
   * Checks that {@code path} may be written, and makes a hidden folder beside it for the parts.
   *
   * @throws OutputRefusedException if it exists and {@code overwrite} is false, or if it is, holds
   *     or lies inside one of {@code inputs}
   */
  public static Output prepare(
      JavaSparkContext spark, String path, boolean overwrite, List<ParquetTable> inputs) {
    throw new UnsupportedOperationException();
  }

  /** What tasks write through. The driver may use it too. */
  public PartFiles parts() {
    throw new UnsupportedOperationException();
  }

  /** Makes exactly these parts the table. There is at least one, if only to hold the schema. */
  public void commit(List<Part> finished) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
