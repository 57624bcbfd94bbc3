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
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.PowersOfTau;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Records;
import dev.zkspark.job.fft.FftJob;
import dev.zkspark.job.fft.FftSettings;
import dev.zkspark.job.prepare.Pieces.Piece;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.commit.Target;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.RowRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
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

  /** The user's choices. */
  public record Settings(CurveChoice curve, String out, boolean overwrite, boolean resume) {}

  /**
   * The outcome of a preparation.
   *
   * @param resumedBlocks how many of the {@code blocks} an earlier run had finished
   * @param rows the number of points in the blocks that this run computed
   */
  public record Result(
      Curve curve, int power, int blocks, int resumedBlocks, long rows, TaskTimes times) {}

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
    return run(new SnarkjsCeremony(Ptau.read(WatchedInput.find(cluster.spark(), path))));
  }

  /** Prepares a challenge or response, and writes a folder of phase1radix2m files. */
  public Result powersOfTau(String path) {
    InputFile file = WatchedInput.find(cluster.spark(), path);
    return run(new BellmanCeremony(PowersOfTau.read(file).powers()));
  }

  private Result run(Ceremony ceremony) {
    settings.curve().with(ceremony.file().name(), ceremony.powers().curve());
    Target out = checkOutput(ceremony);
    cluster.awaitExecutor();
    try (BlocksFolder folder =
        BlocksFolder.of(cluster.spark().hadoopConfiguration(), out, ceremony.file())) {
      // Another run may have finished while this one waited for the folder.
      checkOutput(ceremony);
      return run(ceremony, SavedBlocks.open(cluster, folder, ceremony, settings.resume()));
    }
  }

  /** Closes the output until the blocks are done, so that a killed driver leaves nothing staged. */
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
    try {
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
        ceremony.powers().curve(), power, all.size(), all.size() - pending.size(), rows, times);
  }

  private StagedOutput openOutput(Ceremony ceremony) {
    return ceremony.openOutput(cluster.spark(), settings.out(), settings.overwrite());
  }

  private void compute(List<Block> blocks, SavedBlocks saved, Forecast forecast) {
    List<BlockSlice> slices = new ArrayList<>();
    List<Block.Lagrange> large = new ArrayList<>();
    for (Block block : blocks) {
      long limit = taskRows.applyAsLong(block.group());
      if (block instanceof Block.Differences differences) {
        int tasks = Math.toIntExact(1 + (block.rows() - 1) / Math.max(1, limit / 2));
        new RowRange(0, block.rows())
            .split(tasks)
            .forEach(rows -> slices.add(BlockSlice.of(differences, rows)));
      } else if (block.rows() <= limit) {
        slices.add(BlockSlice.whole((Block.Lagrange) block));
      } else {
        large.add((Block.Lagrange) block);
      }
    }
    forecast.started(slices.stream().map(BlockSlice::block).distinct().toList());
    long rows = slices.stream().mapToLong(BlockSlice::rows).sum();
    try (Progress progress = cluster.progress("prepare, smaller blocks", rows)) {
      computeTogether(slices, saved, forecast, progress);
    }
    for (Block.Lagrange block : large) {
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

  private void computeAlone(Block.Lagrange block, SavedBlocks saved) {
    FftSettings verified =
        new FftSettings(
            block.fft(), block.encoding().kind(), true, block.rows(), true, FftSettings.AUTO);
    Records input = block.input();
    try {
      FftJob.Result result =
          new FftJob(cluster, verified)
              .run(
                  input.file().name(),
                  input.scan(cluster.spark()),
                  new BlockDestination(block, saved));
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
