package dev.zkspark.job.setup;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Zkey;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.job.setup.SetupPlan.Tile;
import dev.zkspark.job.setup.SetupTask.Written;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.spark.Threads;
import dev.zkspark.storage.commit.Overlaps;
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
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;

/** The driver's side of a setup. Of all that tasks write, it reads only what it must hash. */
public final class SetupJob {
  /** A key counts its coefficients in 32 bits. */
  private static final long MOST_COEFFICIENTS = (1L << Integer.SIZE) - 1;

  private final Cluster cluster;
  private final R1cs circuit;
  private final Ptau ptau;
  private final UnaryOperator<SetupPlan> replan;
  private final int twoAdicity;
  private final long domain;
  private BiFunction<String, Long, Progress> stages;
  private TaskTimes times = TaskTimes.NONE;

  /** What one task does. */
  private interface Step<R> extends Supplier<R>, Serializable {}

  /**
   * What the first Spark job gives.
   *
   * @param quotient the list H, or if the ceremony is not prepared, the list whose FFT that is
   */
  private record Survey(
      List<KeyRows> shares, List<Segment> differences, List<Segment.Stored> quotient) {
    long terms(int matrix) {
      return shares.stream().mapToLong(rows -> rows.terms(matrix)).sum();
    }

    long coefficients() {
      return terms(R1cs.A) + terms(R1cs.B);
    }
  }

  /**
   * Creates the job without running it. It may run only once.
   *
   * @throws BadInputException if the ceremony is of another curve, or too small for the circuit
   */
  public SetupJob(Cluster cluster, R1cs circuit, Ptau ptau) {
    this(cluster, circuit, ptau, plan -> plan, circuit.curve().scalars().maxLogSize());
  }

  /**
   * For tests, which shrink the plan and the curve's largest FFT so that a small circuit takes the
   * paths of a large one.
   */
  SetupJob(
      Cluster cluster, R1cs circuit, Ptau ptau, UnaryOperator<SetupPlan> replan, int twoAdicity) {
    this.cluster = cluster;
    this.circuit = circuit;
    this.ptau = ptau;
    this.replan = replan;
    stages = cluster::progress;
    this.twoAdicity = twoAdicity;
    domain = Math.max(2, SetupPlan.powerOfTwoFrom(circuit.constraints() + circuit.publics() + 1));
    CurveChoice.OPEN
        .with(circuit.file().name(), circuit.curve())
        .with(ceremony().name(), ptau.powers().curve());
    requireRoom();
  }

  private void requireRoom() {
    String need =
        "%s constraints and %s public signals need power %s"
            .formatted(circuit.constraints(), circuit.publics(), power());
    if (power() > twoAdicity) {
      throw circuit
          .file()
          .refusal(
              "its %s, but no ceremony on %s has more than %s"
                  .formatted(need, circuit.curve(), twoAdicity));
    }
    if (power() > ptau.powers().power()) {
      throw ceremony()
          .refusal(
              "the ceremony has power %s, but the circuit's %s"
                  .formatted(ptau.powers().power(), need),
              "give a .ptau file of power " + power() + " or more");
    }
  }

  /** Whether the ceremony's secret is still 1, as it is before the first contribution. */
  public boolean tauIsOne() {
    return ptau.powers().tauG1().point(1).equals(Point.generator(circuit.curve().g1()));
  }

  /** Has another job count the rows of the two stages, reading and summing, in its own progress. */
  public SetupJob countedBy(LongFunction<Progress> nextStage) {
    stages = (name, rows) -> nextStage.apply(rows);
    return this;
  }

  /** Writes the key at a Hadoop URI. The result's lists are gone by then, but not its hash. */
  public InitialKey write(String out, boolean overwrite) {
    List<Overlaps.Input> inputs = List.of(circuit.file().asInput(), ceremony().asInput());
    try (StagedOutput output = StagedOutput.prepareFile(cluster.spark(), out, overwrite, inputs)) {
      output.confirmWith(this::confirmInputs);
      return run(
          output.parts(),
          true,
          (key, bytesDone) -> output.commitFile(key.start(), key::ending, bytesDone));
    }
  }

  /**
   * Computes the key in a hidden folder, lends it to {@code use} while the driver is still hashing
   * it, and removes it.
   *
   * @param scratch the URI of a folder that all executors share
   */
  public <R> R lend(String scratch, Function<InitialKey, R> use) {
    String unused = scratch + "/zkspark-" + UUID.randomUUID();
    try (StagedOutput output =
        StagedOutput.prepareFolder(cluster.spark(), "--scratch", unused, false, List.of())) {
      AtomicReference<R> result = new AtomicReference<>();
      run(output.parts(), false, (key, bytesDone) -> result.set(use.apply(key)));
      confirmInputs();
      return Objects.requireNonNull(result.get());
    }
  }

  /**
   * Computes the key. {@code finish} gets it while the driver may still be hashing.
   *
   * @param joins whether {@code finish} copies the key, and counts its bytes as progress
   */
  private InitialKey run(
      PartFiles files, boolean joins, BiConsumer<InitialKey, LongAccumulator> finish) {
    List<Point> points = singlePoints();
    SetupPlan plan = replan.apply(SetupPlan.of(circuit, cluster.placement(), cluster.slots()));
    Survey survey = survey(plan, files);
    if (survey.coefficients() > MOST_COEFFICIENTS) {
      throw circuit
          .file()
          .refusal(
              "A and B have %s terms, but a .zkey holds %s at most"
                  .formatted(survey.coefficients(), MOST_COEFFICIENTS));
    }
    List<Basis> bases = lagrangeBases(files);
    List<Segment.Stored> quotient =
        ptau.isPrepared()
            ? survey.quotient()
            : inverseFft(
                Basis.written(survey.quotient(), "h", circuit.curve().g1()).parts(), files);

    CircuitHash circuitHash = new CircuitHash(plan, domain, points, survey.differences());
    Map<Tile, CompletableFuture<Written>> tiles = new HashMap<>();
    plan.tiles().forEach(tile -> tiles.put(tile, new CompletableFuture<>()));
    Function<Tile, Written> written =
        tile -> Threads.await(Objects.requireNonNull(tiles.get(tile)));
    try (Progress progress = stages.apply("setup", work(survey, circuitHash, joins));
        Threads hasher = new Threads(1)) {
      LongConsumer hashed = bytes -> progress.rows().add(SetupTask.HASH_WORK * bytes);
      Future<byte[]> hash =
          hasher.start(() -> circuitHash.compute(HashedForm.UNCOMPRESSED, written, hashed));
      SetupTask task = new SetupTask(plan, cluster.placement(), files, progress.rows());
      List<Segment> coefficients = new ArrayList<>();
      for (List<Product> pass : Product.PASSES) {
        coefficients.addAll(multiply(task, pass, bases, survey.shares(), tiles));
      }
      InitialKey key =
          new InitialKey(
              circuitHash, written, quotient, coefficients, () -> Threads.await(hash), times);
      finish.accept(key, progress.rows());
      Threads.await(hash);
      return key;
    }
  }

  private long work(Survey survey, CircuitHash hash, boolean joins) {
    long terms = survey.coefficients() + survey.terms(R1cs.C);
    long keyBytes = hash.bytes() + survey.coefficients() * Zkey.COEFFICIENT_BYTES;
    return Product.PASSES.size() * SetupTask.termWork(cluster.placement()) * terms
        + SetupTask.HASH_WORK * hash.bytes()
        + (joins ? keyBytes : 0);
  }

  /** Until someone contributes, gamma and delta are 1. */
  private List<Point> singlePoints() {
    CeremonyLists powers = ptau.powers();
    Point g1 = Point.generator(circuit.curve().g1());
    Point g2 = Point.generator(circuit.curve().g2());
    return List.of(
        powers.alphaTauG1().point(0),
        powers.betaTauG1().point(0),
        powers.betaG2().point(0),
        g2,
        g1,
        g2);
  }

  /** One task finds where the constraints can be cut, while the others need only the ceremony. */
  private Survey survey(SetupPlan plan, PartFiles files) {
    Records powers = ptau.powers().tauG1();
    long hashed = CircuitHash.hashedDifferences(domain);
    long present = Math.min(hashed, powers.count() - domain);
    List<RowRange> differenceRows = plan.cut(new RowRange(0, present));
    List<Serializable> results;
    try (Progress progress = stages.apply("setup, reading", present + domain)) {
      PowerTasks tasks =
          new PowerTasks(
              new SetupTask(plan, cluster.placement(), files, progress.rows()), powers, domain);
      List<Step<Serializable>> steps = new ArrayList<>();
      steps.add(() -> plan.circuit().cut(plan.pieceBytes()).toArray(R1cs.Piece[]::new));
      differenceRows.forEach(rows -> steps.add(() -> tasks.differences(rows)));
      plan.cut(new RowRange(0, domain)).forEach(rows -> steps.add(quotient(tasks, rows)));
      results =
          Tasks.collect(
              "scan the constraints",
              Tasks.distribute(cluster.spark(), steps),
              step -> step.next().get());
    }

    List<KeyRows> shares = new ArrayList<>();
    Stream.of((R1cs.Piece[]) results.get(0)).map(KeyRows.Constraints::new).forEach(shares::add);
    plan.cut(plan.wires(PointList.IC))
        .forEach(wires -> shares.add(new KeyRows.Signals(circuit, wires)));
    List<Written> written = results.stream().skip(1).map(Written.class::cast).toList();
    written.forEach(part -> times = times.plus(part.times()));
    List<Segment.Stored> lists = written.stream().map(Written::first).toList();
    List<Segment> differences = new ArrayList<>(lists.subList(0, differenceRows.size()));
    if (present < hashed) {
      differences.add(new Segment.Literal(StrayDifference.of(ptau)));
    }
    return new Survey(shares, differences, lists.subList(differenceRows.size(), lists.size()));
  }

  /**
   * H is the half of the basis of size 2n that belongs to a coset of the domain: its odd rows, or
   * at the two-adicity its second half. A prepared file's basis is copied, and never computed
   * again: if the file was cut from a larger one, that basis has used a power that is now gone.
   */
  private Step<Serializable> quotient(PowerTasks tasks, RowRange rows) {
    boolean apart = power() == twoAdicity;
    if (!ptau.isPrepared()) {
      Fr shift = new Groth16Quotient(circuit.curve(), power()).shift(twoAdicity);
      return () -> tasks.shiftedDifferences(rows, shift);
    }
    Basis stored =
        new Basis(List.copyOf(ptau.lagrange().subList(0, 1)), (apart ? 3 : 2) * domain - 1);
    return () -> tasks.quotient(rows, stored, apart ? 1 : 2);
  }

  /** The bases of the domain's size, in the order of {@link CeremonyLists#lists}. */
  private List<Basis> lagrangeBases(PartFiles files) {
    if (ptau.isPrepared()) {
      return ptau.lagrange().stream()
          .map(section -> new Basis(List.of(section), domain - 1))
          .toList();
    }
    List<Basis> bases = new ArrayList<>();
    for (Records list : ptau.powers().lists()) {
      Group group = ((Encoding.Points) list.encoding()).group();
      bases.add(
          Basis.written(
              inverseFft(List.of(list.prefix(domain)), files), "lagrange_" + list.name(), group));
    }
    return bases;
  }

  private List<Segment.Stored> inverseFft(List<Records> lists, PartFiles files) {
    LagrangeFft.Result result = LagrangeFft.run(cluster, lists, files);
    times = times.plus(result.times());
    return result.files();
  }

  /**
   * Runs a pass as one Spark job, and completes its tiles as they arrive. The last pass goes on to
   * write the key's coefficients, and returns them.
   */
  private List<Segment> multiply(
      SetupTask task,
      List<Product> pass,
      List<Basis> bases,
      List<KeyRows> shares,
      Map<Tile, CompletableFuture<Written>> results) {
    List<Tile> tiles = task.plan().tiles(pass);
    int count = tiles.size();
    boolean last = Product.PASSES.indexOf(pass) == Product.PASSES.size() - 1;
    Segment[] coefficients = new Segment[last ? shares.size() : 0];
    JavaRDD<Supplier<Written>> steps =
        PartialSums.shuffle(cluster.spark(), task, pass, bases, shares, count + coefficients.length)
            .mapPartitionsWithIndex(
                (number, blocks) -> {
                  Supplier<Written> step =
                      number < count
                          ? () -> task.tile(tiles.get(number), blocks)
                          : () -> task.coefficients(shares.get(number - count));
                  return List.of(step).iterator();
                },
                false);
    try {
      Tasks.run(
          "write the key's lists",
          steps,
          step -> step.next().get(),
          (Written written, int number) -> {
            times = times.plus(written.times());
            if (number < count) {
              Objects.requireNonNull(results.get(tiles.get(number))).complete(written);
            } else {
              coefficients[number - count] = written.first();
            }
          });
    } finally {
      // Spark would keep the shuffle's files until a garbage collection.
      steps.rdd().cleanShuffleDependencies(false);
    }
    return List.of(coefficients);
  }

  private void confirmInputs() {
    circuit.file().storage().confirmCopies();
    ceremony().storage().confirmCopies();
  }

  private InputFile ceremony() {
    return ptau.container().file();
  }

  private int power() {
    return Long.numberOfTrailingZeros(domain);
  }
}
