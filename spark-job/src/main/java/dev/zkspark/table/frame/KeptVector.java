package dev.zkspark.table.frame;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Role;
import dev.zkspark.table.Scan;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Points or scalars that the executors keep in the order of their positions, until it is closed.
 */
public final class KeptVector implements Destination, AutoCloseable {
  private final String name;
  private final ElementKind kind;
  private final Role role;
  private @Nullable KeptRows rows;

  /** An empty vector, which messages call {@code name}. */
  public KeptVector(String name, ElementKind kind) {
    this.name = name;
    this.kind = kind;
    role = kind instanceof ElementKind.Points ? Role.POINT : Role.SCALAR;
  }

  /** Fills the vector, once. Only the elements are kept, whatever other columns the shape has. */
  @Override
  public <R extends Serializable> List<R> write(JavaRDD<ResultBatches<R>> tasks, Shape shape) {
    Shape elements = new Shape(null, false, shape.kind());
    int column = role.ordinal();
    JavaRDD<Producer<R>> producers =
        tasks.map(batches -> new ResultProducer<>(batches, elements, column));
    List<R> reports = new ArrayList<>();
    rows = KeptRows.compute(name, producers, column + 1, reports::add);
    return reports;
  }

  @Override
  public void commit() {}

  /** The elements as a table. */
  public Scan scan() {
    KeptRows written = Objects.requireNonNull(rows);
    ParquetColumn column = Shape.elements(kind);
    return new FrameScan(
        () -> written,
        Optional::empty,
        new FrameColumns(name, Map.of(role, column)),
        Columns.NONE.withElements(column.name(), kind),
        true);
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.close();
    }
  }
}
