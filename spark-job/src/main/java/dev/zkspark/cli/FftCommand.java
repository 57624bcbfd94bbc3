package dev.zkspark.cli;

import dev.zkspark.api.FftOptions;
import dev.zkspark.api.FftResult;
import dev.zkspark.api.Group;
import dev.zkspark.api.JobStats;
import dev.zkspark.api.KeyedResult;
import dev.zkspark.api.Order;
import dev.zkspark.api.Output;
import dev.zkspark.api.Table;
import dev.zkspark.job.fft.FftSettings;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fft", description = "Transforms a table of scalars or, with --group, of points.")
final class FftCommand extends CurveCommand {
  @Option(names = "--input", required = true, paramLabel = "TABLE", description = "By position.")
  private String input;

  @Option(names = "--out", required = true, paramLabel = "TABLE", description = "A new folder.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Option(names = "--group", paramLabel = "g1|g2", description = "Transform points, not scalars.")
  private @Nullable Group group;

  @Option(names = "--inverse", description = "From evaluations to coefficients.")
  private boolean inverse;

  @Option(
      names = "--root",
      paramLabel = "7|5",
      description = "The roots' family. Default: 7 on bls12-381, and 5 on bn254.")
  private @Nullable Integer root;

  @Option(
      names = "--coset",
      paramLabel = "SHIFT",
      converter = Converters.Shift.class,
      description = "The evaluations are at SHIFT times the roots. Decimal, or hex after 0x.")
  private BigInteger shift = BigInteger.ONE;

  @Option(
      names = "--input-order",
      paramLabel = "ORDER",
      converter = Converters.Orders.class,
      description = "natural (the default) or bit-reversed.")
  private Order inputOrder = Order.NATURAL;

  @Option(
      names = "--output-order",
      paramLabel = "ORDER",
      converter = Converters.Orders.class,
      description = "natural (the default) or bit-reversed.")
  private Order outputOrder = Order.NATURAL;

  @Option(names = "--size", paramLabel = "N", description = "Pad with zeros to this power of two.")
  private @Nullable Long size;

  @Option(names = "--by", paramLabel = "COLUMN", description = "One FFT for each of its values.")
  private @Nullable String key;

  @Option(names = "--reduce-scalars", description = "Reduce scalars of r or more, not refuse them.")
  private boolean reduceScalars;

  @Mixin private FftJobOptions job;
  @Mixin private TableOptions tables;

  @Override
  Job prepare() {
    requireOnCurve(tables.pointEncoding());
    require(
        group != null || !tables.describesPoints(),
        "--point-column and --point-encoding need --group; without it, fft transforms scalars");
    Table table = tables.at(input);
    Output output = overwrite.at(out);
    FftOptions options = options();
    if (key == null) {
      return () -> {
        FftResult result = zkSpark().fft(table, output, options);
        return report("size", result.size(), result.stats());
      };
    }
    require(!tables.ignoresIndex(), "--by needs an index column, so not none");
    String by = key;
    return () -> {
      KeyedResult result = zkSpark().fftBy(by, table, output, options);
      return report("keys", result.keys(), result.stats());
    };
  }

  @Override
  List<String> paths() {
    return List.of(input, out);
  }

  private FftOptions options() {
    FftOptions.Builder builder =
        job.builder(group)
            .inverse(inverse)
            .coset(shift)
            .inputOrder(inputOrder)
            .outputOrder(outputOrder)
            .reduceScalars(reduceScalars);
    if (root != null) {
      builder.root(root);
    }
    if (size != null) {
      long rows = size;
      builder.size(rows);
      namedCurve().ifPresent(curve -> FftSettings.requireSize(curve, rows));
    }
    namedCurve().ifPresent(curve -> FftSettings.shift(curve, shift));
    return builder.build();
  }

  private Report report(String name, long count, JobStats stats) {
    return new Report()
        .with("out", out)
        .with(name, count)
        .with("verified", job.verify())
        .count(stats);
  }
}
