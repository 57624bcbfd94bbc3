package dev.zkspark.table.frame;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.curve.Group;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Role;
import dev.zkspark.table.Scan;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;

/** Points that the executors keep in the order of their positions, until this is closed. */
public record KeptPoints(KeptRows rows, Group group) implements AutoCloseable {
  /** The name of these points in messages. */
  public static final String NAME = "the cached bases";

  /** Runs the tasks, whose points are uncompressed. */
  public static <R extends Serializable> KeptPoints compute(
      JavaRDD<ResultBatches<R>> tasks, Group group, Consumer<R> reports) {
    Shape shape = new Shape(null, false, new ElementKind.Points(group));
    JavaRDD<Producer<R>> producers = tasks.map(batches -> new ResultProducer<>(batches, shape));
    return new KeptPoints(KeptRows.compute(NAME, producers, 1, reports), group);
  }

  /** The points as a table. Their only column is number 0, the ordinal of {@link Role#POINT}. */
  public Scan scan() {
    ElementKind kind = new ElementKind.Points(group);
    ParquetColumn column = Shape.elements(kind);
    return new FrameScan(
        () -> rows,
        Optional::empty,
        new FrameColumns(NAME, Map.of(Role.POINT, column)),
        Columns.NONE.withElements(column.name(), kind),
        true);
  }

  @Override
  public void close() {
    rows.close();
  }
}
