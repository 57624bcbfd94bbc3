package dev.zkspark.table.frame;

import dev.zkspark.parquet.Values;
import dev.zkspark.table.files.SparkSchema;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a result on the executors, and shows it as a DataFrame with the columns of a written table.
 */
public final class FrameDestination implements Destination, AutoCloseable {

  private final SparkSession session;
  private @Nullable KeptRows rows;
  private StructType schema = new StructType();
  private @Nullable Dataset<Row> frame;

  /** The DataFrame will belong to {@code session}. */
  public FrameDestination(SparkSession session) {
    this.session = session;
  }

  @Override
  public <R extends Serializable> List<R> write(JavaRDD<ResultBatches<R>> tasks, Shape shape) {
    schema = SparkSchema.of(shape.columns(), shape.kind().curve());
    List<R> reports = new ArrayList<>();
    JavaRDD<Producer<R>> producers = tasks.map(batches -> new ResultProducer<>(batches, shape, 0));
    rows = KeptRows.compute("the result", producers, schema.length(), reports::add);
    return reports;
  }

  @Override
  public void commit() {
    DataType[] types =
        Stream.of(schema.fields()).map(StructField::dataType).toArray(DataType[]::new);
    frame =
        ResultRelation.frame(
            session,
            Objects.requireNonNull(rows),
            types.length,
            schema,
            values -> row(values, types));
  }

  /** The result, once it has been committed. */
  public Dataset<Row> frame() {
    return Objects.requireNonNull(frame);
  }

  /** The number of rows written. */
  public long rows() {
    return Objects.requireNonNull(rows).count();
  }

  /** Frees the rows that the executors keep. */
  @Override
  public void close() {
    if (rows != null) {
      rows.close();
    }
  }

  private static InternalRow row(Values[] values, DataType[] types) {
    Object[] row = new Object[types.length];
    for (int column = 0; column < row.length; column++) {
      row[column] = decode(values[column], types[column]);
    }
    return new GenericInternalRow(row);
  }

  private static Object decode(Values values, DataType type) {
    if (type instanceof BinaryType || type instanceof StringType) {
      byte[] bytes = values.toBytes();
      return type instanceof BinaryType ? bytes : UTF8String.fromBytes(bytes);
    }
    long number = values.asLong(true);
    if (type instanceof DecimalType) {
      return Decimal.apply(
          new BigDecimal(Long.toUnsignedString(number)), SparkSchema.UNSIGNED_LONG_DIGITS, 0);
    }
    return switch (type.defaultSize()) {
      case Byte.BYTES -> Byte.valueOf((byte) number);
      case Short.BYTES -> Short.valueOf((short) number);
      case Integer.BYTES -> Integer.valueOf((int) number);
      default -> Long.valueOf(number);
    };
  }
}
