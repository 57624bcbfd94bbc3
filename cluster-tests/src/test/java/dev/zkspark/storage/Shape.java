package dev.zkspark.storage;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.cli.Commands;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.curve.Group;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.output.PartWriter;
import dev.zkspark.table.scan.ParquetTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * The kinds of output. Version n has n rows in each part, or n bytes in each file, so a mixture of
 * two versions is neither.
 */
enum Shape {
  TABLE(""),
  TABLES("a", "b"),
  FILE(""),
  FILES("a", "b");

  /** What {@link #version} gives if a reader is refused. */
  static final int REFUSED = -1;

  static final JavaSparkContext SPARK =
      JavaSparkContext.fromSparkContext(Commands.SESSION.sparkContext());

  private static final int PARTS = 2;

  private final List<String> names;

  Shape(String... names) {
    this.names = List.of(names);
  }

  /** An output with all its parts written. */
  record Ready(StagedOutput output, Runnable commit) implements AutoCloseable {
    @Override
    public void close() {
      output.close();
    }
  }

  Ready prepare(String out, int version, boolean overwrite) {
    StagedOutput output =
        this == FILE
            ? StagedOutput.prepareFile(SPARK, out, overwrite, List.of())
            : StagedOutput.prepareFolder(SPARK, out, overwrite, List.of());
    List<Segment> bytes = List.of(new Segment.Literal(new byte[version]));
    if (this == FILE) {
      return new Ready(output, () -> output.commitFile(bytes, SPARK.sc().longAccumulator()));
    }
    if (this == FILES) {
      Map<String, List<Segment>> files = Map.of("a", bytes, "b", bytes);
      return new Ready(output, () -> output.commitFiles(files, SPARK.sc().longAccumulator()));
    }
    Map<String, List<Part>> tables = new HashMap<>();
    names.forEach(name -> tables.put(name, parts(output, version)));
    return new Ready(output, () -> output.commitTables(tables));
  }

  void write(String out, int version) {
    try (Ready ready = prepare(out, version, true)) {
      ready.commit().run();
    }
  }

  /** What a reader finds. It fails the test if that is a mixture. */
  int version(String out) throws IOException {
    FileSystem files = new Path(out).getFileSystem(SPARK.hadoopConfiguration());
    List<Long> found = new ArrayList<>();
    try {
      for (String name : names) {
        Path path = new Path(out + "/" + name);
        if (this == TABLE || this == TABLES) {
          ParquetTable table = ParquetTable.open(SPARK, path.toString());
          assertTrue(table.significantFiles().size() == PARTS, out + " has too few or many parts");
          table.significantFiles().forEach(part -> found.add(part.rows()));
        } else if (files.exists(path) && !files.exists(new Path(out, "part-unfinished.parquet"))) {
          found.add(files.getFileStatus(path).getLen());
        } else {
          return REFUSED;
        }
      }
    } catch (BadInputException e) {
      return REFUSED;
    }
    assertTrue(found.stream().distinct().count() == 1, out + " is a mixture: " + found);
    return found.get(0).intValue();
  }

  private static List<Part> parts(StagedOutput output, int rows) {
    List<Part> parts = new ArrayList<>();
    while (parts.size() < PARTS) {
      List<ParquetColumn> fields =
          List.of(ParquetColumn.binary("point", 96), ParquetColumn.binary("scalar", 32));
      try (PartWriter writer =
          new PartWriter(
              output.parts(), parts.size(), fields, new ElementKind.Points(Group.BLS12_381_G1))) {
        writer.write(null, 0, ByteBuffer.allocate(96 * rows), ByteBuffer.allocate(32 * rows));
        parts.add(writer.finish());
      }
    }
    return parts;
  }
}
