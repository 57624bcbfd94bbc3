package dev.zkspark.cli;

import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "kzg", description = "Times the whole kzg job, from Parquet to Parquet.")
final class BenchKzgCommand extends BenchBlobsCommand {
  @Option(
      names = "--emit",
      paramLabel = "LIST",
      description = "Default: commitment,cell_proofs. Each further --emit is timed on its own.")
  private List<String> lists = List.of("commitment,cell_proofs");

  @Override
  Consumer<Trials> trials() {
    List<KzgColumn[]> emits = lists.stream().map(list -> KzgColumns.parse("--emit", list)).toList();
    return trials -> emits.forEach(emit -> time(trials, emit));
  }

  private static void time(Trials trials, KzgColumn[] emit) {
    trials
        .time(
            "kzg",
            trials.blobs.path(),
            KzgOptions.emit(emit).build(),
            (out, rejects) -> trials.wrongColumns(out, emit))
        .put("emit", Stream.of(emit).map(Report::label).collect(Collectors.joining(",")));
  }
}
