package dev.zkspark.cli;

import dev.zkspark.api.Fk20Options;
import dev.zkspark.api.KeyedResult;
import dev.zkspark.api.Output;
import dev.zkspark.api.PointCheck;
import dev.zkspark.api.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fk20", description = "Computes all cell proofs of many polynomials.")
final class Fk20Command extends CurveCommand {
  @Option(
      names = "--powers",
      required = true,
      paramLabel = "TABLE",
      description = "tau^i G1 by position, for at least i < n - L.")
  private String powers;

  @Option(
      names = "--input",
      required = true,
      paramLabel = "TABLE",
      description = "The n coefficients of each polynomial, with their index.")
  private String input;

  @Option(
      names = "--by",
      required = true,
      paramLabel = "COLUMN",
      description = "One polynomial for each of its values.")
  private String key;

  @Option(
      names = "--cell-size",
      required = true,
      paramLabel = "L",
      description = "The points that one proof covers: a power of two, up to n.")
  private int cellSize;

  @Option(names = "--out", required = true, paramLabel = "TABLE", description = "A new folder.")
  private String out;

  @Mixin private OverwriteOption overwrite;

  @Option(
      names = "--root",
      paramLabel = "7|5",
      description = "The roots' family. Default: 7 on bls12-381, and 5 on bn254.")
  private @Nullable Integer root;

  @Option(
      names = "--check",
      paramLabel = "subgroup|curve",
      description = "What to check of every power. Default: subgroup. curve is for trusted points.")
  private PointCheck check = PointCheck.SUBGROUP;

  @Option(names = "--reduce-scalars", description = "Reduce scalars of r or more, not refuse them.")
  private boolean reduceScalars;

  @Mixin private TableOptions tables;

  @Override
  Job prepare() {
    requireOnCurve(tables.pointEncoding());
    require(!tables.ignoresIndex(), "--by needs an index column, so not none");
    Table powerTable = tables.at(powers);
    Table polynomials = tables.at(input);
    Output output = overwrite.at(out);
    Fk20Options.Builder builder =
        Fk20Options.cellSize(cellSize).check(check).reduceScalars(reduceScalars);
    Optional.ofNullable(root).ifPresent(builder::root);
    Fk20Options options = builder.build();
    return () -> {
      KeyedResult result = zkSpark().proofs().fk20(key, powerTable, polynomials, output, options);
      return new Report().with("out", out).with("keys", result.keys()).count(result.stats());
    };
  }

  @Override
  List<String> paths() {
    return List.of(powers, input, out);
  }
}
