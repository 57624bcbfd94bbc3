package dev.zkspark.job.setup;

import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.job.setup.SetupPlan.Tile;
import dev.zkspark.job.setup.SetupTask.Written;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;

/** The driver's side of a setup. Of all that tasks write, it reads only what it must hash. */
public final class SetupJob {
  /** A key counts its coefficients in 32 bits. */
  private static final long MOST_COEFFICIENTS = (1L << Integer.SIZE) - 1;

  private final Cluster cluster;
  private final R1cs circuit;
  private final Ptau ptau;
  private final long domain;
  private final UnaryOperator<SetupPlan> replan;

  /** Whether the field has no root of unity of order 2n, for the domain's size n. */
  private final boolean atTwoAdicity;

  private TaskTimes times = TaskTimes.NONE;

  /** What one task does. */
  private interface Step<R> extends Supplier<R>, Serializable {}

  /**
   * Creates the job without running it. It may run only once.
   *
   * @throws BadInputException if the ceremony is of another curve, or too small for the circuit
   */
  public SetupJob(Cluster cluster, R1cs circuit, Ptau ptau) {
    this(cluster, circuit, ptau, plan -> plan, circuit.curve().scalars().maxLogSize());
  }

  /** Lets a test reach, with a small circuit, what only large ones meet. */
  SetupJob(Cluster cluster, R1cs circuit, Ptau ptau, UnaryOperator<SetupPlan> replan, int twoAdicity) {
    this.cluster = cluster;
    this.circuit = circuit;
    this.ptau = ptau;
    this.replan = replan;
    domain = Math.max(2, SetupPlan.powerOfTwoFrom(circuit.constraints() + circuit.publics() + 1));
    atTwoAdicity = domain == 1L << twoAdicity;
    CurveChoice.OPEN
        .with(circuit.file().name(), circuit.curve())
        .with(ceremony().name(), ptau.powers().curve());
    requireRoom(twoAdicity);
  }

  private void requireRoom(int twoAdicity) {
    int power = Long.numberOfTrailingZeros(domain);
    String need =
        "%s constraints and %s public signals need power %s".formatted(circuit.constraints(), circuit.publics(), power);
    if (power > twoAdicity) {
      throw circuit.file().refusal("its %s, but no ceremony on %s has more than %s".formatted(need, circuit.curve(), twoAdicity));
    }
    if (power > ptau.powers().power()) {
      throw ceremony()
          .refusal(
              "the ceremony has power %s, but the circuit's %s".formatted(ptau.powers().power(), need),
              "give a .ptau file of power " + power + " or more");
    }
    if (atTwoAdicity && !ptau.isPrepared()) {
      throw ceremony()
          .refusal(
              "it is not prepared, and %s has no FFT of 2^%s to prepare it with".formatted(circuit.curve(), power + 1),
              "give a file that snarkjs has prepared");
    }
  }

  /** Writes the key at a Hadoop URI. The result's lists are gone by then, but not its hash. */
  public InitialKey write(String out, boolean overwrite) {
    try (StagedOutput output = stage(out, overwrite)) {
      InitialKey key = compute(output.parts());
      output.confirmWith(this::confirmInputs);
      List<Segment> bytes = key.bytes();
      try (Progress progress = cluster.progress("setup, joining", Segment.total(bytes))) {
        output.commitFile(bytes, progress.rows());
      }
      return key;
    }
  }

  /**
   * Computes the key in a hidden folder, lends it to {@code use}, and removes it.
   *
   * @param scratch the URI of a folder that all executors share
   */
  public <R> R lend(String scratch, Function<InitialKey, R> use) {
    String unused = scratch + "/zkspark-" + UUID.randomUUID();
    try (StagedOutput output = StagedOutput.prepareFolder(cluster.spark(), "--scratch", unused, false, List.of())) {
      InitialKey key = compute(output.parts());
      confirmInputs();
      return use.apply(key);
    }
  }

  private StagedOutput stage(String out, boolean overwrite) {
    return StagedOutput.prepareFile(
        cluster.spark(), out, overwrite, List.of(circuit.file().asInput(), ceremony().asInput()));
  }

  private void confirmInputs() {
    circuit.file().storage().confirmCopies();
    ceremony().storage().confirmCopies();
  }

  private InputFile ceremony() {
    return ptau.container().file();
  }

  private InitialKey compute(PartFiles files) {
    CeremonyLists powers = ptau.powers();
    Point g1 = Point.generator(circuit.curve().g1());
    Point g2 = Point.generator(circuit.curve().g2());
    // Until someone contributes, gamma and delta are 1.
    List<Point> points =
        List.of(powers.alphaTauG1().point(0), powers.betaTauG1().point(0), powers.betaG2().point(0), g2, g1, g2);
    SetupPlan plan = replan.apply(SetupPlan.of(circuit, cluster.placement(), cluster.slots()));

    List<Segment> differences = new ArrayList<>();
    List<KeyRows> shares = scan(plan, files, differences);
    LagrangeBases bases =
        ptau.isPrepared()
            ? LagrangeBases.stored(ptau, domain)
            : LagrangeBases.computed(cluster, powers, domain, files, this::count);

    CircuitHash.Start start = new CircuitHash.Start(plan, domain, points, differences);
    long terms = terms(shares, R1cs.A) + terms(shares, R1cs.B);
    if (terms > MOST_COEFFICIENTS) {
      throw circuit.file().refusal("A and B have %s terms, but a .zkey holds %s at most".formatted(terms, MOST_COEFFICIENTS));
    }
    long work = SetupTask.TERM_WORK * (terms + terms(shares, R1cs.C)) + start.bytes();
    try (Progress progress = cluster.progress("setup", work)) {
      return multiply(new SetupTask(plan, cluster.placement(), files, progress.rows()), bases, shares, start);
    }
  }

  private static long terms(List<KeyRows> shares, int matrix) {
    return shares.stream().mapToLong(rows -> rows.terms(matrix)).sum();
  }

  /** One task finds where the constraints can be cut. The others add the hash's differences. */
  private List<KeyRows> scan(SetupPlan plan, PartFiles files, List<Segment> differences) {
    long hashed = CircuitHash.differences(domain);
    Records powers = ptau.powers().tauG1();
    long size = domain;
    long present = Math.min(hashed, powers.count() - size);
    List<KeyRows> shares = new ArrayList<>();
    try (Progress progress = cluster.progress("setup, reading", 2 * present)) {
      SetupTask task = new SetupTask(plan, cluster.placement(), files, progress.rows());
      List<Step<Serializable>> steps = new ArrayList<>();
      steps.add(() -> plan.circuit().cut(plan.pieceBytes()).toArray(R1cs.Piece[]::new));
      List<RowRange> ranges = plan.cut(new RowRange(0, present));
      ranges.forEach(rows -> steps.add(() -> task.differences(powers, size, rows)));
      Serializable[] results = new Serializable[steps.size()];
      Tasks.run(
          "scan the constraints",
          Tasks.distribute(cluster.spark(), steps),
          step -> step.next().get(),
          (Serializable result, int number) -> {
            results[number] = result;
            progress.rows().add(number == 0 ? present : ranges.get(number - 1).size());
          });
      Stream.of((R1cs.Piece[]) results[0]).map(KeyRows.Constraints::new).forEach(shares::add);
      for (int number = 1; number < results.length; number++) {
        differences.add(((Written) results[number]).first());
        count(((Written) results[number]).times());
      }
    }
    if (present < hashed) {
      differences.add(new Segment.Literal(StrayDifference.of(ptau)));
    }
    plan.cut(plan.wires(PointList.IC)).forEach(wires -> shares.add(new KeyRows.Signals(circuit, wires)));
    return shares;
  }

  /**
   * Runs one Spark job. Its tiles come first and in the hash's order, so that the driver hashes
   * them while tasks write the later ones, the list H and the coefficients.
   */
  private InitialKey multiply(SetupTask task, LagrangeBases bases, List<KeyRows> shares, CircuitHash.Start start) {
    List<Tile> tiles = task.plan().tiles();
    List<Step<Written>> others = new ArrayList<>(quotient(task, bases.doubled()));
    int firstCoefficients = tiles.size() + others.size();
    shares.forEach(rows -> others.add(() -> task.coefficients(rows)));
    JavaRDD<Supplier<Written>> steps =
        PartialSums.shuffle(cluster.spark(), task, bases, shares)
            .<Supplier<Written>>mapPartitionsWithIndex(
                (tile, blocks) -> List.<Supplier<Written>>of(() -> task.tile(tiles.get(tile), blocks)).iterator(),
                false)
            .union(Tasks.distribute(cluster.spark(), others).map(step -> step));

    CircuitHash hash = new CircuitHash(start, HashedForm.UNCOMPRESSED, task.progress()::add);
    Map<Integer, Written> early = new HashMap<>();
    List<Written> all = new ArrayList<>();
    try {
      Tasks.run(
          "write the key's lists",
          steps,
          step -> step.next().get(),
          (Written written, int number) -> {
            count(written.times());
            early.put(number, written);
            while (early.containsKey(all.size())) {
              Written next = early.remove(all.size());
              if (all.size() < tiles.size()) {
                hash.add(tiles.get(all.size()), next.last());
              }
              all.add(next);
            }
          });
    } finally {
      // Spark would keep the shuffle's files until a garbage collection.
      steps.rdd().cleanShuffleDependencies(false);
    }
    return new InitialKey(
        start,
        all.subList(0, tiles.size()),
        all.subList(tiles.size(), firstCoefficients),
        all.subList(firstCoefficients, all.size()),
        hash.finish(),
        times);
  }

  /**
   * The list H is the odd entries of the doubled basis. At the two-adicity that basis is no FFT:
   * snarkjs puts the domain's entries first, and then those of a coset, which are H.
   */
  private List<Step<Written>> quotient(SetupTask task, Basis doubled) {
    int stride = atTwoAdicity ? 1 : 2;
    return task.plan().cut(new RowRange(atTwoAdicity ? domain : 0, 2 * domain)).stream()
        .<Step<Written>>map(range -> () -> task.copy(doubled, range, stride))
        .toList();
  }

  private void count(TaskTimes task) {
    times = times.plus(task);
  }
}
