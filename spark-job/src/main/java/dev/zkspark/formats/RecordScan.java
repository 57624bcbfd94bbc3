package dev.zkspark.formats;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.KeyColumn;
import dev.zkspark.table.KeyLayout;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** Lists of like records, end to end, as a table of one column in the order of its positions. */
public record RecordScan(JavaSparkContext spark, List<Records> lists) implements Scan {
  @Override
  public long rows() {
    return lists.stream().mapToLong(Records::count).sum();
  }

  @Override
  public ColumnSpec elementSpec(boolean checkSubgroup) {
    return lists.get(0).encoding().spec(checkSubgroup, false);
  }

  @Override
  public KeyColumn keyColumn() {
    throw new IllegalStateException("records have no keys");
  }

  @Override
  public Scan laidOut(Broadcast<KeyLayout> layout) {
    throw new IllegalStateException("records have no keys");
  }

  @Override
  public JavaRDD<Slice> inStorageOrder(List<RowRange> ranges) {
    return Tasks.distribute(
            spark, ranges.stream().map(range -> JoinedCursor.Unopened.of(lists, range)).toList())
        .map(slice -> slice);
  }

  @Override
  public JavaRDD<Slice> inPositionOrder(List<RowRange> ranges) {
    return inStorageOrder(ranges);
  }
}
