package dev.zkspark.lists;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Records;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Computes weighted sums of lists of points over the cluster, and checks on the way that each point
 * lies on its curve and in its subgroup. A task takes a bounded number of rows, and a row is read
 * once however many sums it is in.
 */
public final class ListSums {
  /** Room for 2^21 points of G1 or 2^20 of G2, beside which a session's fixed costs are small. */
  private static final long GPU_TASK_BYTES = 1 << 30;

  /** These take a core some seconds, and some tens of megabytes of heap. */
  private static final long CPU_TASK_ROWS = 1 << 16;

  /** Short lists are cut finer to give each task slot work, but to no less than this fraction. */
  private static final int FINEST_CUT = 32;

  /** A memory limit that is too small for this many rows is for the back end to refuse. */
  private static final long FEWEST_ROWS = 1 << 10;

  private final Cluster cluster;
  private final Progress progress;
  private TaskTimes times = TaskTimes.NONE;

  /** Each row that has been read is added to {@code progress}. */
  public ListSums(Cluster cluster, Progress progress) {
    this.cluster = cluster;
    this.progress = progress;
  }

  /**
   * The value of each sum, in their order, from one Spark job.
   *
   * @throws dev.zkspark.spark.BadInputException naming the list and row of a bad point
   */
  public List<Point> of(List<Sum> sums) {
    return of(sums, Long.MAX_VALUE);
  }

  /** As {@link #of(List)}, with no more than {@code mostRows} rows in a task. */
  List<Point> of(List<Sum> sums, long mostRows) {
    List<Point> totals = new ArrayList<>();
    Map<Records, Map<Integer, Sum>> byList = new LinkedHashMap<>();
    for (Sum sum : sums) {
      byList.computeIfAbsent(sum.list(), list -> new HashMap<>()).put(totals.size(), sum);
      totals.add(Point.infinity(((ElementKind.Points) sum.list().encoding().kind()).group()));
    }
    long rowsEach = sums.stream().mapToLong(sum -> sum.rows().size()).sum() / cluster.slots();
    List<SumTask> tasks = new ArrayList<>();
    byList.forEach(
        (list, own) -> tasks.addAll(plan(list, own, Math.min(mostRows, taskRows(list, rowsEach)))));
    Placement placement = cluster.placement();
    Tasks.run(
        "check lists of points",
        Tasks.distribute(cluster.spark(), tasks),
        task -> placement.compute(backend -> task.next().compute(backend)),
        (SumTask.Done done, int number) -> {
          done.shares().forEach((sum, share) -> totals.set(sum, totals.get(sum).add(share)));
          times = times.plus(done.times());
          progress.rows().add(tasks.get(number).rows());
        });
    return totals;
  }

  /** What the tasks have spent so far. */
  public TaskTimes times() {
    return times;
  }

  private long taskRows(Records list, long rowsForEachSlot) {
    Placement placement = cluster.placement();
    long most =
        placement.device() == Device.CPU
            ? CPU_TASK_ROWS
            : VectorSpec.rowsWithin(
                list.encoding().kind(), Math.min(GPU_TASK_BYTES, placement.memoryCap()));
    long rows = Math.min(most, Math.max(most / FINEST_CUT, rowsForEachSlot));
    return Long.highestOneBit(Math.max(FEWEST_ROWS, rows));
  }

  /** Cuts the list wherever a sum starts or ends, and at each multiple of {@code taskRows}. */
  private static List<SumTask> plan(Records list, Map<Integer, Sum> sums, long taskRows) {
    NavigableSet<Long> cuts = new TreeSet<>();
    sums.values().forEach(sum -> cuts.addAll(List.of(sum.rows().start(), sum.rows().end())));
    Map<Long, List<SumTask.Load>> loadsByTask = new LinkedHashMap<>();
    for (long start = cuts.first(); start < cuts.last(); ) {
      long task = start / taskRows;
      RowRange rows = new RowRange(start, Math.min(cuts.higher(start), (task + 1) * taskRows));
      Map<Integer, Weights> weights = new HashMap<>();
      sums.forEach(
          (number, sum) -> {
            if (sum.rows().start() <= rows.start() && rows.end() <= sum.rows().end()) {
              weights.put(number, sum.weights().skip(rows.start() - sum.rows().start()));
            }
          });
      if (!weights.isEmpty()) {
        loadsByTask
            .computeIfAbsent(task, none -> new ArrayList<>())
            .add(new SumTask.Load(rows, weights));
      }
      start = rows.end();
    }
    return loadsByTask.values().stream().map(loads -> new SumTask(list, loads)).toList();
  }
}
