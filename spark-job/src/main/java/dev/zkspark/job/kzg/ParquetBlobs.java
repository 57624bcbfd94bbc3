package dev.zkspark.job.kzg;

import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Value;
import dev.zkspark.spark.Origin;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.table.output.RowWriter;
import dev.zkspark.table.rows.RowReader;
import dev.zkspark.table.rows.WholeRows;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** Turns a slice of a Parquet table into one part of the output, and one of the rejects. */
final class ParquetBlobs extends KzgTask<List<Value>> {
  private final RowReader reader;
  private final @Nullable RowWriter rejects;
  private final LongAccumulator progress;

  private ParquetBlobs(
      Plan plan,
      WholeRows slice,
      RowReader reader,
      @Nullable RowWriter rejects,
      LongAccumulator progress) {
    super(plan, columnsOf(slice, plan.settings()), reader);
    this.reader = reader;
    this.rejects = rejects;
    this.progress = progress;
  }

  static BlobColumns columnsOf(WholeRows slice, KzgSettings settings) {
    // Treat a column of Parquet's null type as binary, so that its rows can be rejected singly.
    List<ParquetColumn> columns =
        slice.columns().stream()
            .map(ColumnType::field)
            .map(each -> each.isNullType() ? ParquetColumn.binary(each.name(), 0) : each)
            .toList();
    return new BlobColumns(slice.firstFile(), columns, settings);
  }

  static Written write(
      Plan plan,
      WholeRows slice,
      PartFiles out,
      @Nullable PartFiles rejects,
      LongAccumulator progress) {
    int number = TaskContext.getPartitionId();
    List<ColumnType> withReason = new ArrayList<>(slice.columns());
    withReason.add(ColumnType.required(ParquetColumn.text(BlobColumns.REASON)));
    try (RowReader reader = slice.open();
        RowWriter bad = rejects == null ? null : new RowWriter(rejects, number, withReason);
        RowWriter good = new RowWriter(out, number, outputColumns(slice, plan.settings()))) {
      ParquetBlobs task = new ParquetBlobs(plan, slice, reader, bad, progress);
      long fit = task.settings.batchBlobs(plan.tables().placement(), task.settings.keepsBlobs());
      int blobs = (int) Math.max(1, Math.min(fit, slice.rows()));
      return plan.tables().prove(task.settings, blobs, prover -> task.writeAll(prover, good));
    }
  }

  private Written writeAll(Prover prover, RowWriter out) {
    clock.didCompute();
    while (reader.hasNext()) {
      Queue<Proved<List<Value>>> batch =
          nextBatch(prover, row -> row.stream().mapToLong(Value::heapBytes).sum());
      out.write(batch.stream().map(this::withProducts).toList());
      progress.add(batch.size());
    }
    return written(out.finish(), rejects == null ? null : rejects.finish());
  }

  private static List<ColumnType> outputColumns(WholeRows slice, KzgSettings settings) {
    List<ColumnType> all = new ArrayList<>(slice.columns());
    all.remove(columnsOf(slice, settings).blob());
    for (Product product : settings.products()) {
      all.add(
          product.isList
              ? ColumnType.list(product.column(), product.width)
              : ColumnType.required(ParquetColumn.binary(product.column(), product.width)));
    }
    return all;
  }

  private List<Value> withProducts(Proved<List<Value>> output) {
    List<Value> row = output.carried();
    for (int i = 0; i < output.products().size(); i++) {
      Product product = settings.products().get(i);
      List<ByteBuffer> pieces = output.products().get(i);
      row.add(product.isList ? Value.list(pieces, product.width) : Value.required(pieces.get(0)));
    }
    return row;
  }

  @Override
  byte @Nullable [] stored(List<Value> row, int column) {
    List<byte[]> primitives = row.get(column).primitives();
    return primitives.isEmpty() ? null : primitives.get(0);
  }

  @Override
  List<Value> carried(List<Value> row) {
    row.remove(columns.blob());
    return row;
  }

  @Override
  void setAside(List<Value> row, String reason) {
    row.add(Value.required(ByteBuffer.wrap(reason.getBytes(StandardCharsets.UTF_8))));
    Objects.requireNonNull(rejects).write(List.of(row));
    progress.add(1);
  }

  @Override
  Origin origin(long number, int column) {
    return reader.origin(column);
  }
}
