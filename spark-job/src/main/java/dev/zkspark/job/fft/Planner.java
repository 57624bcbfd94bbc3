package dev.zkspark.job.fft;

import static dev.zkspark.vector.Counts.ceilDiv;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.Placement;

/**
 * Chooses the plans for one kind of element on one cluster.
 *
 * @param slots the tasks that can run at a time
 * @param smallRows the most elements that one task handles faster than a shuffle would
 * @param taskRows the most elements per task at which all of a device's tasks fit at once
 * @param maxRows the most elements that one task can hold, if the other tasks wait
 */
record Planner(int slots, long smallRows, long taskRows, long maxRows) {
  private static final long GPU_TASK_BYTES = 576 << 20;
  private static final long CPU_TASK_BYTES = 16 << 20;

  /** Work just above {@code smallRows} is spread over at most this many tasks. */
  private static final int FIRST_SPREAD = 16;

  /** Tiles shrink with the square of the task count, so tasks grow to keep tiles this large. */
  private static final int FEWEST_TILE_ROWS = 1 << 10;

  static Planner of(ElementKind kind, Placement placement, int slots) {
    boolean scalars = kind instanceof ElementKind.Scalars;
    if (placement.device() == Device.CPU) {
      long taskRows = CPU_TASK_BYTES / kind.bytes();
      return new Planner(slots, scalars ? 1 << 16 : 1 << 6, taskRows, VectorSpec.MAX_ROWS);
    }
    long taskBytes = Math.min(GPU_TASK_BYTES, placement.memoryCap() / placement.taskSlots());
    return new Planner(
        slots,
        scalars ? 1 << 20 : 1 << 16,
        VectorSpec.rowsWithin(kind, taskBytes),
        VectorSpec.rowsWithin(kind, placement.memoryCap()));
  }

  /**
   * Plans for about {@code partitions} tasks: fewer if there are too few lines, and more if a task
   * would not fit in memory.
   */
  FftPlan plan(int logSize, int vectors, int partitions) {
    long size = 1L << logSize;
    boolean auto = partitions == FftSettings.AUTO;
    long limit = auto ? preferredRows(size * vectors) : maxRows;
    long wanted = auto ? preferredTasks(size * vectors, limit) : partitions;
    boolean worthSplitting = wanted >= 2L * vectors && size > (auto ? smallRows : 2);
    if (size <= limit && !worthSplitting) {
      long tasks = Math.max(wanted, ceilDiv(vectors, limit / size));
      return new FftPlan(logSize, vectors, (int) Math.min(vectors, tasks), 1);
    }
    long lines = 1L << (logSize / 2);
    long linesThatFit = limit / (size / lines);
    if (linesThatFit == 0) {
      throw new DeviceUnusableException(
          "--gpu-memory is too small for an FFT of size 2^" + logSize);
    }
    long spread = Math.min(ceilDiv(wanted, vectors), FftSettings.MAX_PARTITIONS);
    long each = Math.min(lines, Math.max(spread, ceilDiv(lines, linesThatFit)));
    return new FftPlan(logSize, vectors, Math.toIntExact(each * vectors), (int) each);
  }

  private long preferredRows(long rows) {
    long forLargeTiles = (long) Math.sqrt((double) rows * FEWEST_TILE_ROWS);
    return Math.min(maxRows, Math.max(taskRows, forLargeTiles));
  }

  /** Prefers whole waves of tasks, so that no slot idles during the last wave. */
  private long preferredTasks(long rows, long limit) {
    long needed = ceilDiv(rows, Math.max(1, limit));
    if (needed > slots) {
      return ceilDiv(needed, slots) * slots;
    }
    long spread = rows <= smallRows ? 1 : Math.min(slots, rows / (smallRows / FIRST_SPREAD));
    return Math.max(needed, spread);
  }
}
