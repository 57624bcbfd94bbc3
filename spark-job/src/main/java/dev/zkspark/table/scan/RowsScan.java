package dev.zkspark.table.scan;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.table.Columns;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * A scan of {@link Rows}. Parquet files and DataFrames add only their own rules about order and
 * keys.
 */
public abstract class RowsScan implements Scan {
  protected final Columns columns;
  private @Nullable IndexOrder indexOrder;

  protected RowsScan(Columns columns) {
    this.columns = columns;
  }

  protected abstract Rows stored();

  /** Refuses a table without an index column, unless the order of its storage gives positions. */
  protected abstract void requireStorageOrder();

  /** Called when the index order differs from storage order, so that a subclass can refuse it. */
  protected void allowReordering() {}

  @Override
  public final long rows() {
    return stored().count();
  }

  @Override
  public final ColumnSpec elementSpec(boolean checkSubgroup) {
    return columns.elementSpec(checkSubgroup);
  }

  @Override
  public final JavaRDD<Slice> inStorageOrder(List<RowRange> ranges) {
    return stored().slices(ranges, List::of);
  }

  @Override
  public final JavaRDD<Slice> inPositionOrder(List<RowRange> ranges) {
    if (columns.index() == null) {
      requireStorageOrder();
      return inStorageOrder(ranges);
    }
    if (indexOrder == null) {
      indexOrder = IndexOrder.survey(stored());
    }
    if (!indexOrder.isStorageOrder()) {
      allowReordering();
    }
    return indexOrder.slices(ranges);
  }
}
