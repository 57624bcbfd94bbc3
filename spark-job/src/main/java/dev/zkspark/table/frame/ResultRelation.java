package dev.zkspark.table.frame;

import dev.zkspark.parquet.Values;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;

/**
 * Shows rows in Spark's internal form as a DataFrame. A {@link Row} would hold text as a Java
 * string, which loses every byte that is not UTF-8.
 */
public final class ResultRelation extends BaseRelation implements TableScan {
  private final SparkSession session;
  private final JavaRDD<InternalRow> rows;
  private final StructType schema;

  private ResultRelation(SparkSession session, JavaRDD<InternalRow> rows, StructType schema) {
    this.session = session;
    this.rows = rows;
    this.schema = schema;
  }

  /** Makes a row of the DataFrame from the current value of each kept column. */
  public interface RowDecoder extends Function<Values[], InternalRow>, Serializable {}

  /** A DataFrame with the partitions of {@code kept}, which has so many {@code columns}. */
  public static Dataset<Row> frame(
      SparkSession session, KeptRows kept, int columns, StructType schema, RowDecoder decoder) {
    JavaRDD<InternalRow> rows = kept.slices().flatMap(slice -> slice.read(columns, decoder));
    return session.baseRelationToDataFrame(new ResultRelation(session, rows, schema));
  }

  /** The rows of {@code frame}, as a DataFrame of another session. */
  public static Dataset<Row> moved(Dataset<Row> frame, SparkSession session) {
    JavaRDD<InternalRow> rows = frame.queryExecution().toRdd().toJavaRDD();
    return session.baseRelationToDataFrame(new ResultRelation(session, rows, frame.schema()));
  }

  @Override
  public SQLContext sqlContext() {
    return session.sqlContext();
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public boolean needConversion() {
    return false;
  }

  @Override
  @SuppressWarnings("unchecked") // Without conversion, Spark treats each Row as an InternalRow.
  public RDD<Row> buildScan() {
    return (RDD<Row>) (RDD<?>) rows.rdd();
  }

  /** What a query's plan calls the relation. */
  @Override
  public String toString() {
    return "zkspark result";
  }
}
