package dev.zkspark.cli;

import dev.zkspark.api.ExportOptions;
import dev.zkspark.api.ExportResult;
import dev.zkspark.api.Format;
import dev.zkspark.api.Group;
import dev.zkspark.api.Output;
import dev.zkspark.api.PointEncoding;
import dev.zkspark.api.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(name = "export", description = "Writes a table's points or scalars as one file.")
final class ExportCommand extends CurveCommand {
  @Parameters(
      index = "0",
      paramLabel = "raw|hex",
      converter = Converters.FileFormat.class,
      description = "Records end to end, or text with one value a line.")
  private Format format;

  @Option(names = "--input", required = true, paramLabel = "TABLE", description = "By position.")
  private String input;

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "A new file.")
  private String out;

  @Option(
      names = "--to-encoding",
      paramLabel = "NAME",
      description =
          "Points: "
              + Converters.Points.NAMES
              + " Scalars: be (the default), le, montgomery or, for hex, decimal.")
  private @Nullable String encoding;

  @Mixin private ValueOptions values;
  @Mixin private OverwriteOption overwrite;
  @Mixin private TableOptions tables;

  @Override
  Job prepare() {
    requireOnCurve(tables.pointEncoding());
    Output output = overwrite.at(out);
    require(
        values.group != null || !tables.describesPoints(),
        "--point-column and --point-encoding need --group; without it, export writes scalars");
    Table table = tables.at(input);
    ExportOptions options = options();
    return () -> {
      ExportResult result = zkSpark().formats().exportTo(table, output, options);
      return new Report().with("out", out).with("bytes", result.bytes()).count(result.stats());
    };
  }

  @Override
  List<String> paths() {
    return List.of(input, out);
  }

  private ExportOptions options() {
    ExportOptions.Builder builder =
        ExportOptions.builder(format)
            .check(values.check)
            .compressed(values.compressed)
            .reduceScalars(values.reduceScalars);
    Group group = values.group;
    try {
      if (group != null) {
        builder.group(group);
      }
      if (group != null && encoding != null) {
        PointEncoding points = new Converters.Points().convert(encoding);
        requireOnCurve(points);
        builder.toPointEncoding(points);
      } else if (encoding != null) {
        builder.toScalarEncoding(new Converters.Scalars().convert(encoding));
      }
    } catch (TypeConversionException e) {
      String kind = group == null ? "scalars (points need --group)" : "points";
      throw new IllegalArgumentException("--to-encoding for " + kind + ": " + e.getMessage(), e);
    }
    return builder.build();
  }
}
