package dev.zkspark.job.ceremony;

import dev.zkspark.compute.Device;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.Hash;
import dev.zkspark.formats.History;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Label;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Zkey;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.formats.ZkeyContribution;
import dev.zkspark.job.ceremony.ContributionTask.Scaled;
import dev.zkspark.job.ceremony.KeyLists.Equation;
import dev.zkspark.job.ceremony.Secrets.Factor;
import dev.zkspark.job.setup.InitialKey;
import dev.zkspark.job.setup.SetupJob;
import dev.zkspark.lists.ListSums;
import dev.zkspark.protocol.SecretProof;
import dev.zkspark.spark.Threads;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** Verifies a Groth16 key in a .zkey file, or contributes to it. */
public final class ZkeyJob {
  /** For progress: how much longer multiplying and summing take on the CPU than hashing bytes. */
  private static final double CPU_WEIGHT = 100;

  private static final List<PointList> DIVIDED = List.of(PointList.L, PointList.H);

  private final Cluster cluster;
  private final InputFile file;
  private final Zkey key;
  private final History<ZkeyContribution> history;
  private final List<ZkeyContribution> records;
  private final byte[] circuitHash;
  private final Chain chain;

  /** What each transcript starts with: the circuit's hash, and then each record. */
  private final List<byte[]> hashed = new ArrayList<>();

  /** Reads the key's header and history. */
  public ZkeyJob(Cluster cluster, CurveChoice choice, String path, int maxIterationsExp) {
    this.cluster = cluster;
    file = InputFile.at(cluster.spark(), path);
    key = Zkey.read(file);
    choice.with(file.name(), key.curve());
    history = ZkeyContribution.history(key);
    records = history.records();
    circuitHash = ZkeyContribution.circuitHash(history);
    hashed.add(circuitHash);
    records.forEach(record -> hashed.add(record.hashed()));
    chain = new Chain(history, maxIterationsExp);
  }

  /**
   * Checks the history, and meanwhile sets the circuit up again and compares the keys.
   *
   * @param scratch where the initial key is kept meanwhile; null for the default
   * @throws NotVerifiedException for the first check that fails
   */
  public Summary verify(String r1csPath, String ptauPath, @Nullable String scratch) {
    R1cs circuit = R1cs.read(InputFile.at(cluster.spark(), r1csPath));
    Ptau ptau = Ptau.read(InputFile.at(cluster.spark(), ptauPath));
    CurveChoice.OPEN.with(file.name(), key.curve()).with(circuit.file().name(), circuit.curve());
    requireSize("variables", key.variables(), circuit.variables());
    requireSize("public signals", key.publics(), circuit.publics());
    String folder =
        scratch != null
            ? scratch
            : Failable.get(() -> Locations.defaultScratch(cluster.spark().sc(), cluster::say))
                .toString();
    try (OverallProgress progress = new OverallProgress(cluster, "ceremony verify")) {
      Iterator<OverallProgress.Phase> stages =
          List.of(progress.phase(1), progress.phase(4)).iterator();
      OverallProgress.Phase comparing = progress.phase(1);
      SetupJob setup =
          new SetupJob(cluster, circuit, ptau).countedBy(rows -> stages.next().tasks(rows));
      TaskTimes times =
          Threads.beside(
              () -> requireHistory(progress.throughout()),
              () -> setup.lend(folder, initial -> compare(initial, ptau, comparing)));
      file.storage().confirmCopies();
      ptau.container().file().storage().confirmCopies();
      if (records.isEmpty()) {
        cluster.say("nobody has contributed to the key, so anyone can forge proofs under it");
      }
      if (ptau.powers().tauG1().point(1).equals(Point.generator(key.curve().g1()))) {
        cluster.say("the ceremony's tau is 1, so anyone can forge proofs under the key");
      }
      return summary(records, key.lists().stream().mapToLong(Records::count).sum(), times);
    }
  }

  /** Writes the key with one more contribution, once that has been verified. */
  public Summary contribute(Label label, String out, boolean overwrite) {
    return Turn.take(
        cluster,
        file,
        out,
        overwrite,
        this::requireHistory,
        (output, progress) -> stage(label, output, progress));
  }

  private TaskTimes compare(InitialKey initial, Ptau ptau, OverallProgress.Phase phase) {
    requireSize("rows", key.domain(), initial.domain());
    for (int i = 0; i < key.points().size(); i++) {
      Records point = key.points().get(i);
      require(
          point.name().startsWith("delta") || point.point(0).equals(initial.points().get(i)),
          "its " + point.name() + " is not the one that this ceremony gives");
    }
    return Threads.beside(
        () -> requireCircuitHash(initial), () -> compareLists(initial, ptau, phase));
  }

  private void requireCircuitHash(InitialKey initial) {
    require(
        Arrays.equals(circuitHash, initial.hash()) || Arrays.equals(circuitHash, initial.oldHash()),
        "its circuit hash is not that of this circuit and this ceremony");
  }

  private TaskTimes compareLists(InitialKey initial, Ptau ptau, OverallProgress.Phase phase) {
    Point delta = key.point("delta_g2");
    Point one = Point.generator(delta.group());
    List<Equation> equations =
        List.of(
            Equation.ofPoints(key.list(PointList.L), delta, initial.list(PointList.L), one),
            Equation.ofQuotient(key.list(PointList.H), delta, ptau.powers().tauG1()));
    ListSums sums = new ListSums(cluster, phase.tasks(2 * dividedRows() + key.domain()));
    Optional<String> unequal =
        Threads.beside(
            () ->
                Chain.reject(
                    file,
                    KeyLists.firstDifferent(this::section, initial.sections()::get, phase)
                        .map(list -> "its " + list + " is not the circuit's")),
            () -> KeyLists.firstUnequal(equations, sums));
    Chain.reject(
        file, unequal.map(list -> "its list " + list + " is not the circuit's, divided by delta"));
    return initial.times().plus(sums.times());
  }

  /** Stages the new key, and checks it against the input. */
  private Turn stage(Label label, StagedOutput output, OverallProgress progress) {
    boolean onGpu = cluster.placement().device() == Device.GPU;
    double weight = file.length() * (onGpu ? 1 : CPU_WEIGHT);
    OverallProgress.Phase seeding = progress.phase(Chain.seedingWeight(label));
    OverallProgress.Phase scaling = progress.phase(weight);
    OverallProgress.Phase checking = progress.phase(weight / 4);
    byte[] seed = Chain.seed(label, seeding.counter(Chain.iterations(label)));
    Secrets.Recipe recipe = recipe(records.size(), seed);
    Rewrite.Written written = rewrite().write(cluster, output, recipe, null, scaling);
    SecretProof proof = written.done.key().get(0);
    ZkeyContribution record =
        new ZkeyContribution(
            written.moved(single("delta_g1")).point(0),
            proof,
            recipe.transcript().of(0, proof.s(), proof.sx()),
            label);
    Point delta = written.moved(single("delta_g2")).point(0);
    Chain.rejectResult(
        file, flaw(record, records.size(), seed).or(() -> flawOfDelta(record.delta(), delta)));

    Point former = key.point("delta_g2");
    List<Equation> equations =
        DIVIDED.stream()
            .map(key::list)
            .map(list -> Equation.ofPoints(written.moved(list), delta, List.of(list), former))
            .toList();
    ListSums sums = new ListSums(cluster, checking.tasks(2 * dividedRows()));
    Optional<String> different =
        Threads.beside(
            () ->
                Chain.rejectResult(
                    file,
                    KeyLists.firstUnequal(equations, sums)
                        .map(list -> "its list " + list + " was not divided by the secret")),
            () -> KeyLists.firstDifferent(written::section, id -> List.of(section(id)), checking));
    Chain.rejectResult(file, different.map(list -> "its " + list + " was not copied as it is"));
    List<ZkeyContribution> all = Stream.concat(records.stream(), Stream.of(record)).toList();
    TaskTimes times = written.done.times().plus(sums.times());
    return new Turn(
        written.done.file(), record.appendedTo(history), summary(all, dividedRows(), times));
  }

  private Rewrite rewrite() {
    return new Rewrite(
        key.container(),
        "zkey",
        Zkey.CONTRIBUTIONS,
        List.of(
            new Scaled(single("delta_g1"), Factor.DELTA, Factor.ONE),
            new Scaled(single("delta_g2"), Factor.DELTA, Factor.ONE),
            new Scaled(key.list(PointList.L), Factor.DELTA_INVERSE, Factor.ONE),
            new Scaled(key.list(PointList.H), Factor.DELTA_INVERSE, Factor.ONE)));
  }

  /** Checks the records, and that the key's delta is where they end. */
  private void requireHistory(OverallProgress.Phase phase) {
    chain.require((index, seed) -> flaw(records.get(index), index, seed), phase);
    Point delta = key.point("delta_g1");
    require(
        delta.equals(deltaBefore(records.size())),
        "its delta_g1 is not the one that its contributions give");
    Chain.reject(file, flawOfDelta(delta, key.point("delta_g2")));
  }

  private Optional<String> flaw(ZkeyContribution record, int index, byte @Nullable [] seed) {
    Secrets.Recipe recipe = recipe(index, seed);
    SecretProof proof = record.proof();
    byte[] transcript = recipe.transcript().of(0, proof.s(), proof.sx());
    if (!Arrays.equals(transcript, record.transcript())) {
      return Optional.of("its transcript is not the hash of the history before it");
    }
    if (seed != null && !recipe.proofs().equals(List.of(proof))) {
      return Optional.of("its key is not the one that its beacon gives");
    }
    if (!proof.holds(transcript)) {
      return Optional.of("its proof of knowing delta fails");
    }
    return Chain.unless(
        proof.leads(deltaBefore(index), record.delta(), transcript),
        "its delta_g1 is not the previous one times its secret");
  }

  private Optional<String> flawOfDelta(Point inG1, Point inG2) {
    return Chain.unless(
        SecretProof.haveSameRatio(
            Point.generator(inG1.group()), inG1, Point.generator(inG2.group()), inG2),
        "its delta_g1 and delta_g2 have different values of delta");
  }

  private Secrets.Recipe recipe(int index, byte @Nullable [] seed) {
    List<byte[]> before = List.copyOf(hashed.subList(0, index + 1));
    return new Secrets.Recipe(
        key.curve(),
        1,
        (secret, s, sx) -> {
          Hash hash = new Hash();
          before.forEach(hash::add);
          return hash.add(s).add(sx).finish();
        },
        seed);
  }

  private Point deltaBefore(int index) {
    return index == 0 ? Point.generator(key.curve().g1()) : records.get(index - 1).delta();
  }

  private Records single(String name) {
    return key.points().stream().filter(point -> point.name().equals(name)).findAny().orElseThrow();
  }

  private Segment section(int id) {
    Container.Section section = key.container().section(id);
    return file.segment(section.offset(), section.length());
  }

  private long dividedRows() {
    return DIVIDED.stream().mapToLong(list -> key.list(list).count()).sum();
  }

  private void requireSize(String what, long found, long expected) {
    require(
        found == expected, "it has %s %s, but the circuit has %s".formatted(found, what, expected));
  }

  private void require(boolean passed, String otherwise) {
    Chain.reject(file, Chain.unless(passed, otherwise));
  }

  private Summary summary(List<ZkeyContribution> all, long rows, TaskTimes times) {
    return new Summary(
        key.curve(), Long.numberOfTrailingZeros(key.domain()), Summary.Entry.of(all), rows, times);
  }
}
