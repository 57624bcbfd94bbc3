package dev.zkspark.job.bench;

import dev.zkspark.compute.Backend;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.known.KnownPoints;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.Counts;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** A benchmark whose data stays in a back end's memory while it is timed. */
public interface Resident extends Serializable {
  /** A timing for each variant of the benchmark, and the time that its task took in all. */
  record Result(List<Timing> timings, TaskTimes times) implements Serializable {}

  /** The rows of one run. */
  int rows();

  /**
   * Into how many shares to cut a capped device's memory, so that the input can be made while a
   * session is open.
   */
  int sharesUnderCap();

  /** Makes the input, and then times and checks each variant. */
  List<Timing> time(Backend backend);

  /** Runs in one task, which has its device to itself. */
  default Result run(Cluster cluster) {
    boolean capped = cluster.placement().memoryCap() != Placement.NO_CAP;
    Placement placement = cluster.placement().withTaskSlots(capped ? sharesUnderCap() : 1);
    Tasks.Work<Resident, Result> work =
        only -> {
          TaskClock clock = new TaskClock();
          List<Timing> timings = placement.compute(backend -> only.next().time(backend));
          clock.didCompute();
          return new Result(timings, clock.times());
        };
    return Tasks.collect("bench", Tasks.distribute(cluster.spark(), List.of(this)), work).get(0);
  }

  /**
   * Makes rows in chunks, several at once.
   *
   * @param encode gives the bytes of a range of rows
   * @param sink takes each chunk in turn, with its first row
   */
  static void makeRows(int rows, Function<RowRange, byte[]> encode, ObjIntConsumer<byte[]> sink) {
    int chunksAtOnce = 8;
    List<RowRange> all =
        new RowRange(0, rows).split((int) Counts.ceilDiv(rows, KnownPoints.CHUNK_ROWS));
    for (int done = 0; done < all.size(); done += chunksAtOnce) {
      List<RowRange> ranges = all.subList(done, Math.min(all.size(), done + chunksAtOnce));
      List<byte[]> chunks = ranges.parallelStream().map(encode).toList();
      for (int each = 0; each < chunks.size(); each++) {
        sink.accept(chunks.get(each), (int) ranges.get(each).start());
      }
    }
  }
}
