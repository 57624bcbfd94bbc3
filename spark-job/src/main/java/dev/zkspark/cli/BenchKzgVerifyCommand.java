package dev.zkspark.cli;

import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import dev.zkspark.job.bench.ArchiveTable;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "kzg-verify",
    description = "Times kzg --verify commitment,cell_proofs, from Parquet to Parquet.")
final class BenchKzgVerifyCommand extends BenchBlobsCommand {
  private static final KzgOptions VERIFY =
      KzgOptions.verify(KzgColumn.COMMITMENT, KzgColumn.CELL_PROOFS).build();

  @Option(
      names = "--bad-one-in",
      split = ",",
      paramLabel = "N",
      description = "Damage the proofs of every Nth row. Default: 0, for none.")
  private List<Integer> badOneIn = List.of(0);

  @Override
  Consumer<Trials> trials() {
    require(badOneIn.stream().allMatch(n -> n >= 0), "--bad-one-in must not be negative");
    return trials -> {
      String proved = trials.prove(KzgColumn.BLOB, KzgColumn.COMMITMENT, KzgColumn.CELL_PROOFS);
      badOneIn.stream().distinct().forEach(oneIn -> time(trials, proved, oneIn));
    };
  }

  private static void time(Trials trials, String proved, int oneIn) {
    String archive = trials.table("damaged-" + oneIn);
    ArchiveTable.damage(trials.cluster, proved, archive, oneIn);
    trials
        .time(
            "kzg-verify",
            archive,
            VERIFY,
            (out, rejects) ->
                ArchiveTable.isSorted(trials.cluster, out, rejects, trials.blobs.rows(), oneIn)
                    ? List.of()
                    : List.of("rejects"))
        .put("bad_one_in", oneIn);
  }
}
