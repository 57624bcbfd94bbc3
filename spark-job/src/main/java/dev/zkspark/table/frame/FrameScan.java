package dev.zkspark.table.frame;

import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.table.Columns;
import dev.zkspark.table.KeyColumn;
import dev.zkspark.table.KeyLayout;
import dev.zkspark.table.Role;
import dev.zkspark.table.Scan;
import dev.zkspark.table.scan.RowsScan;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Chosen columns of a DataFrame, which is not evaluated until its rows are asked for. */
public final class FrameScan extends RowsScan {
  private final Supplier<KeptRows> evaluate;
  private final Supplier<Optional<JavaRDD<FrameStream>>> stream;
  private final FrameColumns kept;
  private final boolean ordered;
  private @Nullable FrameRows rows;

  /**
   * {@code ordered} says whether the order of the rows gives their positions. That is so only for
   * rows that zkspark has arranged.
   */
  FrameScan(
      Supplier<KeptRows> evaluate,
      Supplier<Optional<JavaRDD<FrameStream>>> stream,
      FrameColumns kept,
      Columns columns,
      boolean ordered) {
    super(columns);
    this.evaluate = evaluate;
    this.stream = stream;
    this.kept = kept;
    this.ordered = ordered;
  }

  /**
   * The DataFrame's own partitions, uncached, for a job that reads each row once and in any order.
   * Such a job must not ask this scan for its rows. Empty if the rows must be kept.
   */
  public Optional<JavaRDD<FrameStream>> streams() {
    return stream.get();
  }

  @Override
  public KeyColumn keyColumn() {
    ParquetColumn column = kept.column(Role.KEY);
    KeyColumn key = new KeyColumn(column.name(), column.bits(), column.signed());
    key.requireWritable();
    return key;
  }

  @Override
  public Scan laidOut(Broadcast<KeyLayout> layout) {
    return new FrameScan(
        stored()::rows, Optional::empty, kept, columns.withLayout(layout), ordered);
  }

  @Override
  protected void requireStorageOrder() {
    if (!ordered) {
      throw FrameInput.unordered(kept.name());
    }
  }

  @Override
  protected FrameRows stored() {
    if (rows == null) {
      rows = new FrameRows(evaluate.get(), kept, columns);
    }
    return rows;
  }
}
