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
import java.util.Optional;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** Turns a slice of a Parquet table into one part of the output, and one of the rejects. */
final class ParquetBlobs extends KzgTask<List<Value>> {
  private final RowReader reader;
  private final @Nullable RowWriter rejects;

  private ParquetBlobs(Plan plan, WholeRows slice, RowReader reader, @Nullable RowWriter rejects) {
    super(plan, columnsOf(slice, plan.settings()), reader);
    this.reader = reader;
    this.rejects = rejects;
  }

  static BlobColumns columnsOf(WholeRows slice, KzgSettings settings) {
    List<BlobColumns.Column> columns = new ArrayList<>();
    for (ColumnType column : slice.columns()) {
      Optional<ParquetColumn> elements = column.listElements();
      columns.add(
          new BlobColumns.Column(
              column.name(), elements.orElseGet(column::field), elements.isPresent()));
    }
    return new BlobColumns(slice.firstFile(), columns, settings);
  }

  static Written write(
      Plan plan,
      WholeRows slice,
      @Nullable PartFiles out,
      @Nullable PartFiles rejects,
      LongAccumulator progress) {
    int number = TaskContext.getPartitionId();
    KzgSettings settings = plan.settings();
    List<ColumnType> withReason = new ArrayList<>(slice.columns());
    withReason.add(ColumnType.required(ParquetColumn.text(settings.outputName(KzgRole.REASON))));
    try (RowReader reader = slice.open();
        RowWriter bad = rejects == null ? null : new RowWriter(rejects, number, withReason);
        RowWriter good =
            out == null ? null : new RowWriter(out, number, outputColumns(slice, settings))) {
      ParquetBlobs task = new ParquetBlobs(plan, slice, reader, bad);
      if (settings.audits()) {
        return task.writeAll(task::nextBatch, good, progress);
      }
      long fit = settings.batchBlobs(plan.tables().placement(), settings.keepsBlobs());
      int blobs = (int) Math.max(1, Math.min(fit, slice.rows()));
      return plan.tables()
          .use(
              (backend, tables) -> {
                try (Prover prover = new Prover(backend, tables, settings, blobs)) {
                  return task.writeAll(() -> task.nextBatch(prover), good, progress);
                }
              });
    }
  }

  private Written writeAll(
      Supplier<Queue<Proved<List<Value>>>> batches,
      @Nullable RowWriter out,
      LongAccumulator progress) {
    clock.didCompute();
    while (hasRows()) {
      if (settings.audits()) {
        // An audit holds its whole rows, which would otherwise keep the garbage collector busy.
        Stream.of(out, rejects).filter(Objects::nonNull).forEach(RowWriter::flush);
        reader.reuseValues();
      }
      long before = rowsDone();
      Queue<Proved<List<Value>>> batch = batches.get();
      if (out != null) {
        out.write(batch.stream().map(this::withProducts).toList());
      }
      progress.add(rowsDone() - before);
    }
    return written(out == null ? null : out.finish(), rejects == null ? null : rejects.finish());
  }

  private static List<ColumnType> outputColumns(WholeRows slice, KzgSettings settings) {
    List<ColumnType> all = new ArrayList<>();
    columnsOf(slice, settings).carried().forEach(column -> all.add(slice.columns().get(column)));
    for (KzgRole product : settings.products()) {
      String name = settings.outputName(product);
      all.add(
          product.isList
              ? ColumnType.list(name, product.width)
              : ColumnType.required(ParquetColumn.binary(name, product.width)));
    }
    return all;
  }

  private List<Value> withProducts(Proved<List<Value>> output) {
    List<Value> row = output.carried();
    for (int i = 0; i < output.products().size(); i++) {
      KzgRole product = settings.products().get(i);
      List<ByteBuffer> pieces = output.products().get(i);
      row.add(product.isList ? Value.list(pieces, product.width) : Value.required(pieces.get(0)));
    }
    return row;
  }

  @Override
  List<byte @Nullable []> stored(List<Value> row, int column) {
    return row.get(column).elements();
  }

  @Override
  List<Value> whole(List<Value> row) {
    return row;
  }

  @Override
  List<Value> carried(List<Value> row) {
    return columns.carried().stream()
        .map(row::get)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  @Override
  long heapBytes(List<Value> row) {
    return row.stream().mapToLong(Value::heapBytes).sum();
  }

  @Override
  void setAside(List<Value> row, String reason) {
    row.add(Value.required(ByteBuffer.wrap(reason.getBytes(StandardCharsets.UTF_8))));
    Objects.requireNonNull(rejects).write(List.of(row));
  }

  @Override
  Origin origin(long number) {
    return reader.origin(0);
  }
}
