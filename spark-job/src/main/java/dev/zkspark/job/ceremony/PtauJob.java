package dev.zkspark.job.ceremony;

import dev.zkspark.compute.Device;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Hash;
import dev.zkspark.formats.History;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Label;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.PtauContribution;
import dev.zkspark.formats.Records;
import dev.zkspark.job.ceremony.ContributionTask.Scaled;
import dev.zkspark.job.ceremony.Secrets.Factor;
import dev.zkspark.lists.CeremonyCheck;
import dev.zkspark.lists.ListSums;
import dev.zkspark.protocol.SecretProof;
import dev.zkspark.spark.Threads;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Verifies a .ptau file, or contributes to it. */
public final class PtauJob {
  /** For progress: the time of summing points on the CPU, where that of hashing them is 1. */
  private static final double CPU_SUMMING_WEIGHT = 20;

  /** Likewise, that of multiplying each by its own scalar. A GPU keeps up with the hashes. */
  private static final double CPU_SCALING_WEIGHT = 200;

  private final Cluster cluster;
  private final Ptau ptau;
  private final InputFile file;
  private final Curve curve;
  private final int power;
  private final History<PtauContribution> history;
  private final List<PtauContribution> records;
  private final Chain chain;

  /** Reads the file's header and history. */
  public PtauJob(Cluster cluster, CurveChoice choice, String path, int maxIterationsExp) {
    this.cluster = cluster;
    file = InputFile.at(cluster.spark(), path);
    ptau = Ptau.read(file);
    curve = choice.with(file.name(), ptau.powers().curve()).curve();
    power = ptau.powers().power();
    if (ptau.ceremonyPower() < power || ptau.ceremonyPower() > NewCeremony.MOST_POWER) {
      throw file.refusal(
          "the file is damaged: it has power %s, and claims a ceremony of power %s"
              .formatted(power, ptau.ceremonyPower()));
    }
    history = PtauContribution.history(ptau);
    records = history.records();
    chain = new Chain(history, maxIterationsExp);
  }

  /**
   * Checks the history, the lists and the last challenge, side by side.
   *
   * @throws NotVerifiedException for the first of them that fails
   */
  public Summary verify() {
    Chain.reject(
        file,
        Chain.unless(
            !records.isEmpty(),
            "it records no contribution, so nothing shows that its tau is secret"));
    PtauContribution last = records.get(records.size() - 1);
    CeremonyCheck lists = CeremonyCheck.of(ptau);
    try (OverallProgress progress = new OverallProgress(cluster, "ceremony verify")) {
      OverallProgress.Phase phase = progress.phase(1);
      ListSums sums = new ListSums(cluster, phase.tasks(lists.rows()));
      Chain.reject(
          file,
          Threads.beside(
              () -> requireHistory(phase),
              () ->
                  Threads.beside(
                      () -> Chain.reject(file, flawOfRepeatedRows().or(() -> lists.flaw(sums))),
                      () -> flawOfChallenge(last, phase))));
      file.storage().confirmCopies();
      return summary(records, lists.rows(), sums.times());
    }
  }

  /** Writes the file with one more contribution, once that has been verified. */
  public Summary contribute(Label label, String out, boolean overwrite) {
    if (isReduced()) {
      throw file.refusal(
          "it has power %s, but was cut down from a ceremony of power %s"
              .formatted(power, ptau.ceremonyPower()),
          "only the ceremony's whole file takes contributions");
    }
    if (power == 0) {
      throw file.refusal("it has power 0, so it does not hold tau");
    }
    return Turn.take(
        cluster,
        file,
        out,
        overwrite,
        this::requireHistory,
        (output, progress) -> stage(label, output, progress));
  }

  /**
   * Stages the new points and checks them. The response hash starts with the challenge, and the
   * next challenge with the response hash, so the two cannot be computed side by side.
   */
  private Turn stage(Label label, StagedOutput output, OverallProgress progress) {
    // The result's check would find this too, but only after all the work.
    Chain.reject(file, flawOfRepeatedRows());
    if (ptau.isPrepared()) {
      cluster.say("the result will lack the input's Lagrange bases, so prepare it again");
    }
    double bytes = (double) Challenges.bytes(curve, power);
    boolean onGpu = cluster.placement().device() == Device.GPU;
    OverallProgress.Phase opening =
        progress.phase(records.isEmpty() ? (double) Challenges.bytesForFirst(curve, power) : 0);
    OverallProgress.Phase seeding = progress.phase(Chain.seedingWeight(label));
    OverallProgress.Phase scaling = progress.phase(bytes * (onGpu ? 0.5 : CPU_SCALING_WEIGHT));
    OverallProgress.Phase checking = progress.phase(bytes * (onGpu ? 1 : CPU_SUMMING_WEIGHT));
    byte[] challenge = challengeOf(records.size(), opening);
    byte[] seed = Chain.seed(label, seeding.counter(Chain.iterations(label)));
    Rewrite.Written written =
        rewrite().write(cluster, output, recipe(challenge, seed), challenge, scaling);
    ContributionTask.Done done = written.done;
    List<Records> lists = ptau.powers().all().stream().map(written::moved).toList();
    List<Point> points = new ArrayList<>();
    lists.forEach(list -> points.add(list.point(repeatedRow(points.size()))));
    Chain.rejectResult(
        file, flaw(done.key(), pointsBefore(records.size()), points, challenge, seed));

    CeremonyLists powers =
        new CeremonyLists(
            power, lists.get(0), lists.get(1), lists.get(2), lists.get(3), lists.get(4));
    CeremonyCheck check = CeremonyCheck.of(powers);
    ListSums sums = new ListSums(cluster, checking.tasks(check.rows()));
    byte[] response = PtauContribution.responseHash(done.state(), done.key());
    byte[] next =
        Threads.beside(
            () -> Chain.rejectResult(file, check.flaw(sums)),
            () -> Challenges.next(response, powers, checking));
    PtauContribution record = new PtauContribution(points, done.key(), done.state(), next, label);
    List<PtauContribution> all = Stream.concat(records.stream(), Stream.of(record)).toList();
    return new Turn(
        done.file(),
        record.appendedTo(history),
        summary(all, check.rows(), done.times().plus(sums.times())));
  }

  private Rewrite rewrite() {
    CeremonyLists powers = ptau.powers();
    return new Rewrite(
        ptau.container(),
        "ptau",
        Ptau.CONTRIBUTIONS,
        List.of(
            new Scaled(powers.tauG1(), Factor.ONE, Factor.TAU),
            new Scaled(powers.tauG2(), Factor.ONE, Factor.TAU),
            new Scaled(powers.alphaTauG1(), Factor.ALPHA, Factor.TAU),
            new Scaled(powers.betaTauG1(), Factor.BETA, Factor.TAU),
            new Scaled(powers.betaG2(), Factor.BETA, Factor.ONE)));
  }

  private boolean isReduced() {
    return ptau.ceremonyPower() > power;
  }

  private void requireHistory(OverallProgress.Phase phase) {
    chain.require(
        (index, seed) -> {
          PtauContribution record = records.get(index);
          return flaw(
              record.key(), pointsBefore(index), record.points(), challengeOf(index, phase), seed);
        },
        phase);
  }

  private List<Point> pointsBefore(int index) {
    return index == 0 ? PtauContribution.generators(curve) : records.get(index - 1).points();
  }

  /** Only the last challenge can be checked against points. The others are taken as stored. */
  private byte[] challengeOf(int index, OverallProgress.Phase phase) {
    return index == 0
        ? Challenges.first(curve, (int) ptau.ceremonyPower(), phase)
        : records.get(index - 1).nextChallenge();
  }

  private Secrets.Recipe recipe(byte[] challenge, byte @Nullable [] seed) {
    return new Secrets.Recipe(
        curve,
        PtauContribution.SECRETS.size(),
        (secret, s, sx) ->
            new Hash().add(new byte[] {(byte) secret}).add(challenge).add(s).add(sx).finish(),
        seed);
  }

  private Optional<String> flaw(
      List<SecretProof> key,
      List<Point> before,
      List<Point> after,
      byte[] challenge,
      byte @Nullable [] seed) {
    Secrets.Recipe recipe = recipe(challenge, seed);
    if (seed != null && !recipe.proofs().equals(key)) {
      return Optional.of("its key is not the one that its beacon gives");
    }
    List<byte[]> transcripts = new ArrayList<>();
    for (SecretProof proof : key) {
      int secret = transcripts.size();
      transcripts.add(recipe.transcript().of(secret, proof.s(), proof.sx()));
      if (!proof.holds(transcripts.get(secret))) {
        return Optional.of(
            "its proof of knowing %s fails".formatted(PtauContribution.SECRETS.get(secret)));
      }
    }
    for (int point = 0; point < before.size(); point++) {
      int secret = PtauContribution.secretOf(point);
      if (!key.get(secret).leads(before.get(point), after.get(point), transcripts.get(secret))) {
        return Optional.of(
            "its %s is not the previous one times its secret"
                .formatted(PtauContribution.POINTS.get(point)));
      }
    }
    return Optional.empty();
  }

  /** The row of a list that each record repeats: tau is in row 1, and alpha and beta in row 0. */
  private static int repeatedRow(int list) {
    return PtauContribution.secretOf(list) == 0 ? 1 : 0;
  }

  /** The lists must start where the history ends. */
  private Optional<String> flawOfRepeatedRows() {
    List<Records> lists = ptau.powers().all();
    List<Point> expected = pointsBefore(records.size());
    for (int i = 0; i < lists.size(); i++) {
      Records list = lists.get(i);
      int row = repeatedRow(i);
      if (row < list.count() && !list.point(row).equals(expected.get(i))) {
        String wanted =
            records.isEmpty()
                ? "the generator, though the file records no contribution"
                : "the last contribution's " + PtauContribution.POINTS.get(i);
        return Optional.of("row %s of %s is not %s".formatted(row, list.name(), wanted));
      }
    }
    return Optional.empty();
  }

  /** A file that was cut down lacks points that its last challenge covers. */
  private Optional<String> flawOfChallenge(PtauContribution last, OverallProgress.Phase phase) {
    return Chain.unless(
        isReduced()
            || Arrays.equals(
                Challenges.next(last.hash(), ptau.powers(), phase), last.nextChallenge()),
        "the last contribution's next challenge is not the hash of the points");
  }

  private Summary summary(List<PtauContribution> all, long rows, TaskTimes times) {
    return new Summary(curve, power, Summary.Entry.of(all), rows, times);
  }
}
