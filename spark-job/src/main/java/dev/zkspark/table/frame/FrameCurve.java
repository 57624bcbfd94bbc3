package dev.zkspark.table.frame;

import dev.zkspark.spark.Scala;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.files.TableFormat;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;

/**
 * Finds the curve of a DataFrame's column, by following the column down the query's plan. Its mark
 * at the top is not enough: Spark drops the mark under a declared schema, and a union has only the
 * marks of its first part.
 */
final class FrameCurve {
  /** Of a source's files, the first in each of this many folders has its footer read. */
  private static final int MOST_FOLDERS = 16;

  private final String input;
  private final Configuration hadoop;

  /** The point and the scalar column usually come from the same files. */
  private final Map<Path, TableFormat> footers = new HashMap<>();

  /** {@code input} is how messages name the DataFrame. */
  FrameCurve(String input, Configuration hadoop) {
    this.input = input;
    this.hadoop = hadoop;
  }

  /** Adds to {@code choice} what the plan's marks and files say of the column. */
  CurveChoice narrow(CurveChoice choice, LogicalPlan plan, String column) {
    StructField[] fields = plan.schema().fields();
    int[] places =
        IntStream.range(0, fields.length)
            .filter(place -> fields[place].name().equalsIgnoreCase(column))
            .toArray();
    if (places.length != 1) {
      return choice;
    }
    Metadata marks = fields[places[0]].metadata();
    String name = "column '" + column + "' of " + input;
    CurveChoice narrowed =
        marks.contains(TableFormat.CURVE_KEY)
            ? choice.with(name, TableFormat.curve(name, marks.getString(TableFormat.CURVE_KEY)))
            : choice;
    for (Path file :
        FrameLocations.plainFilesOfLeaf(plan).map(FrameCurve::sample).orElse(List.of())) {
      String source = file.toString();
      TableFormat footer =
          footers.computeIfAbsent(file, unread -> TableFormat.parse(source, notes(unread)));
      narrowed = narrowed.with(source, footer.curveOf(column));
    }
    for (LogicalPlan child : Scala.<LogicalPlan>list(plan, "children")) {
      String below =
          plan instanceof Union
              ? child.schema().fields()[places[0]].name()
              : formerName(plan, column);
      narrowed = narrow(narrowed, child, below);
    }
    return narrowed;
  }

  /** The column's name before this step of the plan, which may rename it. */
  private static String formerName(LogicalPlan plan, String column) {
    for (Object expression : Scala.list(plan, "expressions")) {
      if (expression instanceof Alias alias
          && alias.name().equalsIgnoreCase(column)
          && alias.child() instanceof AttributeReference renamed) {
        return renamed.name();
      }
    }
    return column;
  }

  private static List<Path> sample(FileIndex index) {
    Map<Path, Path> firstByFolder = new LinkedHashMap<>();
    Stream.of(index.inputFiles())
        .map(file -> new Path(URI.create(file)))
        .forEach(file -> firstByFolder.putIfAbsent(file.getParent(), file));
    return firstByFolder.values().stream().limit(MOST_FOLDERS).toList();
  }

  /**
   * A footer's notes. There are none if the file is not Parquet or cannot be read here: a cached
   * DataFrame outlives its files, and Spark may read them with credentials of its own.
   */
  private Map<String, String> notes(Path file) {
    ParquetReadOptions notesOnly =
        ParquetReadOptions.builder()
            .withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS)
            .build();
    try (ParquetFileReader reader =
        ParquetFileReader.open(HadoopInputFile.fromPath(file, hadoop), notesOnly)) {
      return reader.getFileMetaData().getKeyValueMetaData();
    } catch (IOException | RuntimeException unreadable) {
      return Map.of();
    }
  }
}
