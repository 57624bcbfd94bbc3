package dev.zkspark.cli;

import dev.zkspark.api.Format;
import dev.zkspark.api.Formats;
import dev.zkspark.api.ImportOptions;
import dev.zkspark.api.ImportResult;
import dev.zkspark.api.Output;
import dev.zkspark.api.PointEncoding;
import dev.zkspark.api.ScalarEncoding;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Turns another tool's file into tables.")
final class ImportCommand extends CurveCommand {
  @Parameters(
      index = "0",
      paramLabel = "FORMAT",
      converter = Converters.FileFormat.class,
      description =
          "trusted-setup, ptau, powersoftau, zkey, bellman, wtns, raw, hex, blobs or sidecars.")
  private Format format;

  @Parameters(
      index = "1",
      paramLabel = "PATH",
      description = "The file; for blobs and sidecars, also a folder.")
  private String path;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description =
          "A new folder, with a table for each list. For raw, hex, blobs and sidecars, the table.")
  private String out;

  @Option(
      names = "--rejects",
      paramLabel = "TABLE",
      description = "blobs, sidecars: list bad files here, with a reason, rather than fail.")
  private @Nullable String rejects;

  @Mixin private ValueOptions values;
  @Mixin private OverwriteOption overwrite;

  @Option(
      names = "--point-encoding",
      paramLabel = "NAME",
      converter = Converters.Points.class,
      description = "raw, hex: " + Converters.Points.NAMES)
  private @Nullable PointEncoding pointEncoding;

  @Option(
      names = "--scalar-encoding",
      paramLabel = "NAME",
      converter = Converters.Scalars.class,
      description = "raw, hex: be (the default), le or montgomery. hex: also decimal.")
  private ScalarEncoding scalarEncoding = ScalarEncoding.BIG_ENDIAN;

  @Option(names = "--offset", paramLabel = "BYTES", description = "raw: where the records start.")
  private @Nullable Long offset;

  @Option(names = "--count", paramLabel = "N", description = "raw: read only this many records.")
  private @Nullable Long count;

  @Override
  Job prepare() {
    requireOnCurve(pointEncoding);
    require(!path.isEmpty(), "the input's path is empty");
    Output output = overwrite.at(out);
    require(
        rejects == null || format == Format.BLOBS || format == Format.SIDECARS,
        "--rejects is for blobs and sidecars only");
    Output aside = rejects == null ? null : overwrite.at(rejects);
    ImportOptions options = options();
    return () -> {
      Formats formats = zkSpark().formats();
      ImportResult result =
          aside == null
              ? formats.importFrom(path, output, options)
              : formats.importFrom(path, output, aside, options);
      Report report = new Report().with("out", out);
      result.header().forEach(report::with);
      result.points().forEach(report::with);
      if (!result.tables().isEmpty()) {
        report.with("tables", result.tables());
      }
      return report.count(result.stats());
    };
  }

  @Override
  List<String> paths() {
    return rejects == null ? List.of(path, out) : List.of(path, out, rejects);
  }

  private ImportOptions options() {
    ImportOptions.Builder builder =
        ImportOptions.builder(format)
            .check(values.check)
            .compressed(values.compressed)
            .scalarEncoding(scalarEncoding)
            .reduceScalars(values.reduceScalars);
    Optional.ofNullable(values.group).ifPresent(builder::group);
    Optional.ofNullable(pointEncoding).ifPresent(builder::pointEncoding);
    Optional.ofNullable(offset).ifPresent(builder::offset);
    Optional.ofNullable(count).ifPresent(builder::count);
    return builder.build();
  }
}
