package dev.zkspark.job.convert;

import dev.zkspark.executor.TaskClock;
import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Value;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.table.output.RowWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes one part of a table of sidecars. */
final class SidecarWriter implements AutoCloseable {
  private final List<SidecarField> fields;
  private final RowWriter file;
  private final TaskClock clock = new TaskClock();
  private long rows;

  SidecarWriter(PartFiles parts, List<SidecarField> fields) {
    this.fields = fields;
    List<ColumnType> columns = new ArrayList<>();
    columns.add(ColumnType.required(ParquetColumn.text("name")));
    fields.forEach(field -> columns.add(field.type()));
    this.file = new RowWriter(parts, 0, columns);
  }

  /** Appends a row, with null for each field that {@code values} lacks. */
  void write(String name, Map<SidecarField, Value> values) {
    clock.didRead();
    List<Value> row = new ArrayList<>(List.of(Rejects.text(name)));
    fields.forEach(field -> row.add(values.getOrDefault(field, Value.NULL)));
    file.write(List.of(row));
    rows++;
    clock.didWrite();
  }

  Written finish() {
    Part part = file.finish();
    clock.didWrite();
    return Written.of(part, rows, clock.times());
  }

  @Override
  public void close() {
    file.close();
  }
}
