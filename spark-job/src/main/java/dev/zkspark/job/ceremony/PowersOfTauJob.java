package dev.zkspark.job.ceremony;

import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.PowersOfTau;
import dev.zkspark.lists.CeremonyCheck;
import dev.zkspark.lists.ListSums;
import dev.zkspark.spark.NotVerifiedException;
import dev.zkspark.table.CurveChoice;
import java.util.List;

/** Verifies the points and powers of a bellman challenge or response, which has no history. */
public final class PowersOfTauJob {
  private PowersOfTauJob() {}

  /** Throws {@link NotVerifiedException} unless the lists are the powers of one tau. */
  public static Summary verify(Cluster cluster, CurveChoice choice, String path) {
    InputFile file = InputFile.at(cluster.spark(), path);
    CeremonyLists powers = PowersOfTau.read(file).powers();
    Curve curve = choice.with(file.name(), powers.curve()).curve();
    CeremonyCheck check = CeremonyCheck.of(powers);
    try (Progress progress = cluster.progress("ceremony verify", check.rows())) {
      ListSums sums = new ListSums(cluster, progress);
      Chain.reject(file, check.flaw(sums));
      file.storage().confirmCopies();
      return new Summary(curve, powers.power(), List.of(), check.rows(), sums.times());
    }
  }
}
