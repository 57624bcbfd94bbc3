package dev.zkspark.cli;

import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import dev.zkspark.job.bench.ArchiveTable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(
    name = "kzg-recover",
    description =
        "Times kzg --from-cells --emit blob,cell_proofs, from 64 random cells in each row.")
final class BenchKzgRecoverCommand extends BenchBlobsCommand {
  private static final KzgColumn[] EMIT = {KzgColumn.BLOB, KzgColumn.CELL_PROOFS};

  @Override
  Consumer<Trials> trials() {
    return trials -> {
      String halves = trials.table("halves");
      ArchiveTable.halve(
          trials.cluster, trials.prove(KzgColumn.COMMITMENT, KzgColumn.CELLS), halves);
      KzgOptions recover = KzgOptions.emit(EMIT).fromCells(true).build();
      trials.time("kzg-recover", halves, recover, (out, rejects) -> trials.wrongColumns(out, EMIT));
    };
  }
}
