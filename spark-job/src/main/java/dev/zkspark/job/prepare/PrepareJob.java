package dev.zkspark.job.prepare;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.PowersOfTau;
import dev.zkspark.formats.Ptau;
import dev.zkspark.job.fft.FftJob;
import dev.zkspark.job.fft.FftSettings;
import dev.zkspark.job.prepare.Pieces.Piece;
import dev.zkspark.lists.CeremonyCheck;
import dev.zkspark.lists.ListSums;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.commit.Target;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.vector.Fft;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/**
 * The driver's side of preparing a ceremony for phase 2. Blocks that need no shuffle run together
 * as one Spark job; then each larger block has the whole cluster to itself.
 */
public final class PrepareJob {
  /** Memory for 2^21 points of G1 or 2^20 of G2 on BLS12-381, which take a GPU a few seconds. */
  private static final long GPU_TASK_BYTES = 1 << 30;

  /** This many points take a CPU core a few seconds. */
  private static final long CPU_TASK_ROWS = 1 << 10;

  private final Cluster cluster;
  private final Settings settings;
  private final ToLongFunction<Group> taskRows;
  private TaskTimes times = TaskTimes.NONE;

  /**
   * The user's choices.
   *
   * @param power the power to cut the ceremony down to
   * @param toPtau whether a challenge or response gives a .ptau file
   */
  public record Settings(
      CurveChoice curve,
      String out,
      boolean overwrite,
      boolean resume,
      OptionalInt power,
      boolean toPtau) {}

  /**
   * The outcome of a preparation.
   *
   * @param resumedBlocks how many of the {@code blocks} an earlier run had finished
   * @param rows the number of points in the blocks that this run computed
   */
  public record Result(
      Curve curve,
      int power,
      int blocks,
      int resumedBlocks,
      long rows,
      List<String> warnings,
      TaskTimes times) {}

  /** Creates the job without running it. It may run only once. */
  public PrepareJob(Cluster cluster, Settings settings) {
    this(cluster, settings, group -> taskRows(cluster.placement(), group));
  }

  /** {@code taskRows} gives the most points that one task transforms without a shuffle. */
  PrepareJob(Cluster cluster, Settings settings, ToLongFunction<Group> taskRows) {
    this.cluster = cluster;
    this.settings = settings;
    this.taskRows = taskRows;
  }

  /** Prepares a .ptau file, and writes the result as another .ptau file. */
  public Result ptau(String path) {
    return ptau(path, curve -> curve.scalars().maxLogSize());
  }

  /**
   * {@code twoAdicity} gives the log2 of a curve's largest FFT. Tests lower it, so that a small
   * ceremony has a basis that is too large for one FFT.
   */
  Result ptau(String path, ToIntFunction<Curve> twoAdicity) {
    Ptau ptau = Ptau.read(WatchedInput.find(cluster.spark(), path));
    CeremonyLists powers = cut(ptau.powers());
    Container.Section section = ptau.container().section(Ptau.CONTRIBUTIONS);
    Segment contributions = ptau.container().file().segment(section.offset(), section.length());
    return run(
        new SnarkjsCeremony(
            powers, ptau.ceremonyPower(), contributions, twoAdicity.applyAsInt(powers.curve())),
        powers.equals(ptau.powers()));
  }

  /** Prepares a challenge or response, and writes a folder of phase1radix2m files or a .ptau. */
  public Result powersOfTau(String path) {
    CeremonyLists whole = PowersOfTau.read(WatchedInput.find(cluster.spark(), path)).powers();
    CeremonyLists powers = cut(whole);
    if (!settings.toPtau()) {
      return run(new BellmanCeremony(powers), powers.equals(whole));
    }
    int twoAdicity = powers.curve().scalars().maxLogSize();
    return run(
        new SnarkjsCeremony(powers, whole.power(), SnarkjsCeremony.NO_CONTRIBUTIONS, twoAdicity),
        false);
  }

  private CeremonyLists cut(CeremonyLists whole) {
    int power = settings.power().orElse(whole.power());
    if (power > whole.power()) {
      throw whole
          .tauG1()
          .file()
          .refusal("its power is %s, so it cannot be cut to %s".formatted(whole.power(), power));
    }
    return whole.cutTo(power);
  }

  /** {@code plain} is true unless --power has cut the ceremony, or --to has changed its format. */
  private Result run(Ceremony ceremony, boolean plain) {
    settings.curve().with(ceremony.file().name(), ceremony.powers().curve());
    Target out = checkOutput(ceremony);
    cluster.awaitExecutor();
    try (BlocksFolder folder =
        BlocksFolder.of(cluster.spark().hadoopConfiguration(), out, ceremony.file())) {
      // Another run may have finished while this one waited for the folder.
      checkOutput(ceremony);
      Function<InputFile, String> digestOf =
          file -> plain ? Digests.ofFile(cluster, file) : digestOfLists(ceremony, file);
      return run(
          ceremony, SavedBlocks.open(cluster, folder, ceremony, digestOf, settings.resume()));
    }
  }

  /**
   * Names the saved blocks of a run with --power or --to. It covers those options, since blocks
   * have the same names under all of them. Of the file it covers only the points in use, so that a
   * small cut need not read all of a large file.
   */
  private String digestOfLists(Ceremony ceremony, InputFile version) {
    List<Segment> lists =
        ceremony.powers().all().stream()
            .map(list -> version.segment(list.offset(), list.end() - list.offset()))
            .toList();
    String output = ceremony instanceof SnarkjsCeremony ? "ptau" : "phase1radix2m";
    return Digests.ofParts(cluster, output + " " + ceremony.powers().power(), lists);
  }

  /**
   * Refuses a bad output before the long work. The output is opened again only when the blocks are
   * done, so that a driver that is killed meanwhile leaves nothing staged.
   */
  private Target checkOutput(Ceremony ceremony) {
    try (StagedOutput output = openOutput(ceremony)) {
      return output.target();
    }
  }

  private Result run(Ceremony ceremony, SavedBlocks saved) {
    List<Block> all = ceremony.blocks();
    List<Block> pending =
        all.stream()
            .filter(block -> !saved.has(block))
            .sorted(Comparator.comparingDouble(Block::work).reversed())
            .toList();
    List<String> warnings;
    try {
      warnings = checkPowers(ceremony);
      compute(pending, saved, new Forecast(all, pending, cluster::say, System::nanoTime));
    } catch (RuntimeException e) {
      // Fixing a bad point changes the input's digest, so these blocks could never be resumed.
      if (saved.isEmpty() || (e instanceof BadInputException bad && bad.problem().row() != null)) {
        saved.delete();
      }
      throw e;
    }
    saved.requireSameInput();
    try (StagedOutput output = openOutput(ceremony)) {
      // These checks run after the output is assembled, so they cover all that went into it.
      output.confirmWith(saved::requireSameInput);
      output.confirmWith(saved::requireIntact);
      ceremony.commit(cluster, output, saved::bytesOf);
    }
    saved.delete();
    long rows = pending.stream().mapToLong(Block::rows).sum();
    int power = ceremony.powers().power();
    return new Result(
        ceremony.powers().curve(),
        power,
        all.size(),
        all.size() - pending.size(),
        rows,
        warnings,
        times);
  }

  /** Warns before the long work starts, so that the user can stop it. */
  private List<String> checkPowers(Ceremony ceremony) {
    CeremonyCheck check = CeremonyCheck.of(ceremony.powers());
    try (Progress progress = cluster.progress("prepare, checking", check.rows())) {
      ListSums sums = new ListSums(cluster, progress);
      Optional<String> warning =
          check
              .flaw(sums)
              .map(
                  flaw -> "the lists are not powers of one tau, so do not use the output: " + flaw);
      times = times.plus(sums.times());
      warning.ifPresent(cluster::say);
      return warning.stream().toList();
    }
  }

  private StagedOutput openOutput(Ceremony ceremony) {
    return ceremony.openOutput(cluster.spark(), settings.out(), settings.overwrite());
  }

  private void compute(List<Block> blocks, SavedBlocks saved, Forecast forecast) {
    List<BlockSlice> slices = new ArrayList<>();
    List<Block> large = new ArrayList<>();
    for (Block block : blocks) {
      long limit = taskRows.applyAsLong(block.group());
      if (block instanceof Block.Rowwise rowwise) {
        int tasks = Math.toIntExact(1 + (block.rows() - 1) / Math.max(1, limit / 2));
        new RowRange(0, block.rows()).split(tasks).forEach(rows -> slices.add(rowwise.slice(rows)));
      } else if (block instanceof Block.Lagrange lagrange && block.rows() <= limit) {
        slices.add(BlockSlice.whole(lagrange));
      } else {
        large.add(block);
      }
    }
    forecast.started(slices.stream().map(BlockSlice::block).distinct().toList());
    long rows = slices.stream().mapToLong(BlockSlice::rows).sum();
    try (Progress progress = cluster.progress("prepare, smaller blocks", rows)) {
      computeTogether(slices, saved, forecast, progress);
    }
    for (Block block : large) {
      computeAlone(block, saved);
      forecast.finished(block);
    }
  }

  private void computeTogether(
      List<BlockSlice> slices, SavedBlocks saved, Forecast forecast, Progress progress) {
    Placement placement = cluster.placement();
    Pieces pieces = saved.pieces();
    Map<Block, SortedMap<Integer, Piece>> arrived = new HashMap<>();
    Tasks.run(
        "prepare the smaller blocks",
        Tasks.distribute(cluster.spark(), slices),
        slice -> placement.compute(backend -> slice.next().compute(backend, pieces)),
        (BlockSlice.Done done, int number) -> {
          times = times.plus(done.times());
          progress.rows().add(slices.get(number).rows());
          Block block = slices.get(number).block();
          SortedMap<Integer, Piece> parts = arrived.computeIfAbsent(block, none -> new TreeMap<>());
          parts.put(number, done.piece());
          if (parts.values().stream().mapToLong(Piece::bytes).sum() == block.bytes()) {
            saved.add(block, List.copyOf(parts.values()));
            forecast.finished(block);
          }
        });
  }

  /**
   * Computes a large block by an FFT job of its own. A {@link Block.Half} reads one of the smaller
   * blocks, all of which have been saved by now.
   */
  private void computeAlone(Block block, SavedBlocks saved) {
    if (block instanceof Block.Half half) {
      transform(half.sameTransform().fft(), saved.scan(half.input()), block, saved);
    } else if (block instanceof Block.Lagrange lagrange) {
      transform(lagrange.fft(), lagrange.input().scan(cluster.spark()), block, saved);
    }
  }

  private void transform(Fft fft, Scan input, Block block, SavedBlocks saved) {
    FftSettings verified =
        new FftSettings(fft, block.encoding().kind(), true, block.rows(), true, FftSettings.AUTO);
    try {
      FftJob.Result result =
          new FftJob(cluster, verified)
              .run(block.source().file().name(), input, new BlockDestination(block, saved));
      times = times.plus(result.times());
    } catch (BadInputException e) {
      // Drop the hint, which names options that only apply to tables.
      throw new BadInputException(e.problem().withHint(null));
    }
  }

  private static long taskRows(Placement placement, Group group) {
    return placement.device() == Device.CPU
        ? CPU_TASK_ROWS
        : VectorSpec.rowsWithin(
            new ElementKind.Points(group), Math.min(GPU_TASK_BYTES, placement.memoryCap()));
  }
}
