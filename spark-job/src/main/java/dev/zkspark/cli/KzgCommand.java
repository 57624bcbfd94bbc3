package dev.zkspark.cli;

import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import dev.zkspark.api.KzgResult;
import dev.zkspark.api.KzgSetup;
import dev.zkspark.api.Output;
import dev.zkspark.api.Proofs;
import dev.zkspark.api.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "kzg",
    description = "Computes or verifies commitments, proofs and cells of Ethereum's blobs.")
final class KzgCommand extends JobCommand {
  @Option(
      names = "--setup",
      required = true,
      paramLabel = "FILE",
      description = "The trusted setup, as c-kzg's text file or as JSON.")
  private String setup;

  @Option(names = "--input", required = true, paramLabel = "TABLE", description = "One blob a row.")
  private String input;

  @Option(
      names = "--out",
      paramLabel = "TABLE",
      description = "A new folder for the good rows. It is optional without --emit.")
  private @Nullable String out;

  @Option(
      names = "--emit",
      paramLabel = "LIST",
      description = "The columns to add, between commas: " + KzgColumns.NAMES + ".")
  private @Nullable List<String> emit;

  @Option(
      names = "--verify",
      paramLabel = "LIST",
      description = "The stored columns to check, named as for --emit.")
  private @Nullable List<String> verify;

  @Option(
      names = "--from-cells",
      description = "Rows have cells in place of a blob: 128, with null for each that is missing.")
  private boolean fromCells;

  @Option(
      names = "--column",
      paramLabel = "ROLE=NAME",
      description = "Another name for a column, as in commitment=kzg_commitment. May be repeated.")
  private Map<String, String> names = new LinkedHashMap<>();

  @Option(
      names = "--blob-column",
      paramLabel = "NAME",
      description = "Where to read blobs. Default: blob.")
  private @Nullable String blobColumn;

  @Option(
      names = "--rejects",
      paramLabel = "TABLE",
      description = "Write bad rows here, with a reason, rather than fail.")
  private @Nullable String rejects;

  @Mixin private OverwriteOption overwrite;

  @Override
  Job prepare() {
    require(!setup.isEmpty(), "--setup is empty");
    require(emit != null || verify != null, "give --emit, --verify or both");
    require(emit == null || out != null, "--emit needs --out");
    Table table = TableOptions.table(input);
    Output output = out == null ? null : overwrite.at(out);
    Output aside = rejects == null ? null : overwrite.at(rejects);
    KzgOptions options = options();
    return () -> {
      Proofs proofs = zkSpark().proofs();
      try (KzgSetup checked = proofs.setup(setup)) {
        KzgResult result;
        if (output == null) {
          result =
              aside == null
                  ? proofs.verify(checked, table, options)
                  : proofs.verify(checked, table, aside, options);
        } else {
          result =
              aside == null
                  ? proofs.kzg(checked, table, output, options)
                  : proofs.kzg(checked, table, output, aside, options);
        }
        return new Report()
            .with("out", out)
            .with("rejected", result.rejected())
            .with("unchecked", result.unchecked())
            .count(result.stats());
      }
    };
  }

  private KzgOptions options() {
    KzgOptions.Builder builder =
        emit == null ? KzgOptions.verify(verified()) : KzgOptions.emit(parse("--emit", emit));
    if (verify != null) {
      builder.verify(verified());
    }
    if (blobColumn != null) {
      builder.blobColumn(blobColumn);
    }
    names.forEach(builder::column);
    return builder.fromCells(fromCells).build();
  }

  private KzgColumn[] verified() {
    return parse("--verify", Objects.requireNonNull(verify));
  }

  private static KzgColumn[] parse(String option, List<String> lists) {
    return KzgColumns.parse(option, String.join(",", lists));
  }

  @Override
  List<String> paths() {
    return Stream.of(setup, input, out, rejects).filter(Objects::nonNull).toList();
  }
}
