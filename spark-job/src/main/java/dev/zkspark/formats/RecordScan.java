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

/** A list of records as a table of one column, which is stored in the order of its positions. */
record RecordScan(JavaSparkContext spark, Records records) implements Scan {
  @Override
  public long rows() {
    return records.count();
  }

  @Override
  public ColumnSpec elementSpec(boolean checkSubgroup) {
    return records.encoding().spec(checkSubgroup, false);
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
    return Tasks.distribute(spark, ranges).map(records::slice);
  }

  @Override
  public JavaRDD<Slice> inPositionOrder(List<RowRange> ranges) {
    return inStorageOrder(ranges);
  }
}
