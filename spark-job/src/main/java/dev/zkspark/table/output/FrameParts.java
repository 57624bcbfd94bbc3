package dev.zkspark.table.output;

import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import java.io.Serializable;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import scala.collection.immutable.Map$;

/**
 * Writes a DataFrame's rows to part files. Spark's own Parquet writer is used since it knows every
 * column type; its commit protocol is not, since that would copy each file twice more on S3.
 */
public final class FrameParts implements Serializable {
  private static final long serialVersionUID = 1L;

  private final PartFiles parts;
  private final StructType schema;
  private final OutputWriterFactory factory;
  private final Broadcast<SerializableConfiguration> hadoop;

  /**
   * Prepares the write, on the driver.
   *
   * @throws OutputRefusedException if Parquet has no type for one of the columns
   */
  public FrameParts(SparkSession session, PartFiles parts, StructType schema) {
    ParquetFileFormat format = new ParquetFileFormat();
    for (StructField column : schema.fields()) {
      if (!format.supportDataType(column.dataType())) {
        throw new OutputRefusedException(
            "Parquet cannot hold the column '%s', of type %s; cast or drop it"
                .formatted(column.name(), column.dataType().simpleString()));
      }
    }
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    Job job = Failable.get(() -> Job.getInstance(spark.hadoopConfiguration()));
    this.parts = parts;
    this.schema = schema;
    this.factory = format.prepareWrite(session, job, Map$.MODULE$.empty(), schema);
    this.hadoop = spark.broadcast(new SerializableConfiguration(job.getConfiguration()));
  }

  /** Starts part {@code number}. */
  public Writer start(int number) {
    return new Writer(PartFiles.attempt(number));
  }

  /** Writes one part, which is complete once this is closed. */
  public final class Writer implements AutoCloseable {
    private final Part part;
    private final OutputWriter out;

    private Writer(Part part) {
      this.part = part;
      this.out =
          factory.newInstance(
              parts.uri(part),
              schema,
              new TaskAttemptContextImpl(hadoop.value().value(), new TaskAttemptID()));
    }

    /** Appends a row of the schema. */
    public void write(InternalRow row) {
      out.write(row);
    }

    /** The part file, for the driver to commit. */
    public Part part() {
      return part;
    }

    @Override
    public void close() {
      out.close();
    }
  }
}
