package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.api.KeyedResult;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.MsmResult;
import dev.zkspark.api.Output;
import dev.zkspark.api.Table;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "msm",
    description = "Sums scalar times point over a table's rows, or over two tables by position.")
final class MsmCommand extends CurveCommand {
  @Option(names = "--group", required = true, paramLabel = "g1|g2", description = "Of the points.")
  private Group group;

  @Option(names = "--input", paramLabel = "TABLE", description = "Points and scalars.")
  private @Nullable String input;

  @Option(names = "--points", paramLabel = "TABLE", description = "Points, for --scalars.")
  private @Nullable String points;

  @Option(names = "--scalars", paramLabel = "TABLE", description = "Scalars, for --points.")
  private @Nullable String scalars;

  @Option(names = "--prefix", description = "Let the scalars be fewer than the points.")
  private boolean prefix;

  @Option(
      names = "--scalars-from",
      paramLabel = "K",
      description = "Pair scalar K + i with point i.")
  private long scalarsFrom;

  @Option(names = "--reduce-scalars", description = "Reduce scalars of r or more, not refuse them.")
  private boolean reduceScalars;

  @Option(
      names = "--by",
      paramLabel = "COLUMN",
      description = "One MSM for each value of this column. With --points, all share the points.")
  private @Nullable String key;

  @Option(names = "--out", paramLabel = "TABLE", description = "Where --by writes its sums.")
  private @Nullable String out;

  @Mixin private OverwriteOption overwrite;

  @Mixin private TableOptions tables;
  @Mixin private TuningOptions tuning;

  @Override
  Job prepare() {
    requireOnCurve(tables.pointEncoding());
    require((key == null) == (out == null), "--by and --out go together");
    require(out != null || !overwrite.given, "--overwrite needs --out");
    MsmOptions options =
        tuning
            .builder(group)
            .reduceScalars(reduceScalars)
            .prefix(prefix)
            .scalarsFrom(scalarsFrom)
            .build();
    if (input != null && points == null && scalars == null) {
      return oneTable(tables.at(input), options);
    }
    if (input == null && points != null && scalars != null) {
      return twoTables(tables.at(points), tables.at(scalars), options);
    }
    throw new IllegalArgumentException("give either --input, or both --points and --scalars");
  }

  @Override
  List<String> paths() {
    return Stream.of(input, points, scalars, out).filter(Objects::nonNull).toList();
  }

  private Job oneTable(Table terms, MsmOptions options) {
    require(!prefix && scalarsFrom == 0, "--prefix and --scalars-from need --points and --scalars");
    if (key == null) {
      return () -> report(zkSpark().msm(terms, options));
    }
    String by = key;
    Output output = output();
    return () -> report(zkSpark().msmBy(by, terms, output, options));
  }

  private Job twoTables(Table pointTable, Table scalarTable, MsmOptions options) {
    if (key == null) {
      return () -> report(zkSpark().msm(pointTable, scalarTable, options));
    }
    require(!tables.ignoresIndex(), "--by with --points needs an index column, so not none");
    String by = key;
    Output output = output();
    return () -> report(zkSpark().msmBy(by, pointTable, scalarTable, output, options));
  }

  private Output output() {
    return overwrite.at(Objects.requireNonNull(out));
  }

  private static Report report(MsmResult result) {
    return new Report().with(result).count(result.stats());
  }

  private Report report(KeyedResult result) {
    return new Report()
        .with("out", Objects.requireNonNull(out))
        .with("keys", result.keys())
        .count(result.stats());
  }
}
