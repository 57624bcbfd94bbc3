package dev.zkspark.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Test files, written by parquet-java so that the reader meets another program's output. */
final class ParquetFixture {
  private static final Configuration HADOOP = new Configuration(false);

  private ParquetFixture() {}

  static Path write(Path file, String fields, List<?>... columns) {
    return write(file, fields, UnaryOperator.identity(), columns);
  }

  /** Each column lists byte arrays, strings, integers, longs or nulls. Later fields stay null. */
  static Path write(
      Path file,
      String fields,
      UnaryOperator<ExampleParquetWriter.Builder> options,
      List<?>... columns) {
    return write(
        file,
        fields,
        options,
        columns[0].size(),
        (record, row) -> {
          for (int column = 0; column < columns.length; column++) {
            add(record, column, columns[column].get(row));
          }
        });
  }

  static Path write(
      Path file,
      String fields,
      UnaryOperator<ExampleParquetWriter.Builder> options,
      int rows,
      ObjIntConsumer<SimpleGroup> filler) {
    MessageType schema = MessageTypeParser.parseMessageType("message table {" + fields + "}");
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(HADOOP)
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .withType(schema);
    try {
      Files.createDirectories(file.getParent());
      try (ParquetWriter<org.apache.parquet.example.data.Group> writer =
          options.apply(builder).build()) {
        for (int row = 0; row < rows; row++) {
          SimpleGroup record = new SimpleGroup(schema);
          filler.accept(record, row);
          writer.write(record);
        }
      }
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each row as parquet-java shows it. */
  static List<String> read(Path file) throws IOException {
    List<String> rows = new ArrayList<>();
    try (ParquetReader<?> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
            .withConf(HADOOP)
            .build()) {
      for (Object row = reader.read(); row != null; row = reader.read()) {
        rows.add(row.toString());
      }
    }
    return rows;
  }

  private static void add(SimpleGroup record, int column, Object value) {
    if (value instanceof byte[] bytes) {
      record.add(column, Binary.fromConstantByteArray(bytes));
    } else if (value instanceof String text) {
      record.add(column, text);
    } else if (value instanceof Integer number) {
      record.add(column, number.intValue());
    } else if (value != null) {
      record.add(column, ((Long) value).longValue());
    }
  }
}
