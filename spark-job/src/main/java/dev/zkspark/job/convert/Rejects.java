package dev.zkspark.job.convert;

import dev.zkspark.executor.TaskTimes;
import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Value;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.table.output.RowWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One task's part of the table of bad files. Without such a table, a bad file ends the job. */
final class Rejects implements AutoCloseable {
  private static final List<ColumnType> COLUMNS =
      Stream.of("name", "reason").map(ParquetColumn::text).map(ColumnType::required).toList();

  private final @Nullable PartFiles parts;
  private @Nullable RowWriter writer;
  private long rows;

  Rejects(@Nullable PartFiles parts) {
    this.parts = parts;
  }

  /** Lists the file whose path in the archive is {@code name}, or throws. */
  void add(String name, BadInput problem) {
    if (parts == null) {
      throw new BadInputException(problem.withHint("--rejects sets such files aside"));
    }
    if (writer == null) {
      writer = new RowWriter(parts, 0, COLUMNS);
    }
    writer.write(List.of(List.of(text(name), text(problem.cause()))));
    rows++;
  }

  Written finish() {
    return writer == null
        ? Written.NONE
        : new Written(List.of(), 0, List.of(writer.finish()), rows, TaskTimes.NONE);
  }

  /** A part without rows, which gives an empty table its schema. */
  static Part empty(PartFiles parts) {
    try (RowWriter writer = new RowWriter(parts, 0, COLUMNS)) {
      return writer.finish();
    }
  }

  static Value text(String text) {
    return Value.required(ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
  }

  @Override
  public void close() {
    if (writer != null) {
      writer.close();
    }
  }
}
