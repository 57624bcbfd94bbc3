package dev.zkspark.job.fft;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Stash;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.Claim;
import dev.zkspark.executor.SharedBases;
import dev.zkspark.field.Fr;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.ResultBatches;
import java.io.Serializable;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * An FFT of scalars in local mode that needs no shuffle. Tasks read their ranges into a {@link
 * Stash}, one session transforms it whole, and tasks write their ranges from it.
 *
 * <p>Nothing holds on to the stash between tasks, or a job that waited for its room would keep the
 * slots that this job needs. So the stash may be evicted, which is a {@link
 * DeviceUnusableException}.
 */
record OneDevice(FftTask task, Broadcast<SharedBases> shared) implements Serializable {
  /** The most rows for which the stash and its session leave room for other jobs. */
  static long mostRows(Backend backend, ElementKind kind) {
    return VectorSpec.rowsWithin(kind, backend.residentLimit());
  }

  /** Reads and transforms the first stage's slices, and gives the tasks that have the result. */
  JavaRDD<ResultBatches<OutputBatches.Report>> run(JavaRDD<Slice> slices) {
    int rows = (int) task.plan().rows();
    Stash unused =
        use(
            backend -> backend.newStash(task.intake().kind().curve(), rows),
            (backend, stash) -> stash);
    List<Note> notes = Tasks.collect("fft, deal", slices, slice -> deal(slice.next()));
    withStash(
        (backend, stash) -> {
          try (VectorSession session = backend.openVectors(VectorSpec.of(task.intake(), rows))) {
            ScalarVector whole = session.scalarVector(VectorSpec.INPUT);
            whole.copyFrom(stash, 0);
            whole.transform(task.fft().whole(task.plan().logSize(), task.plan().vectors()));
            whole.copyTo(stash, 0);
            return stash;
          }
        });
    return Tasks.distribute(JavaSparkContext.fromSparkContext(slices.context()), notes)
        .map(note -> new OutputBatches(task, () -> gather(note), PointLayout.UNCOMPRESSED));
  }

  private Note deal(Slice slice) {
    FftPlan.Stage first = task.plan().stages(task.fft()).get(0);
    return withStash(
        (backend, stash) -> {
          TaskVector own = task.read(first, TaskContext.getPartitionId(), slice);
          own.copyTo(stash);
          return own.finish();
        });
  }

  private TaskVector gather(Note note) {
    return withStash(
        (backend, stash) -> {
          TaskVector own =
              task.open(FftPlan.Stage.GATHER, TaskContext.getPartitionId(), task.intake());
          own.inherit(note);
          own.copyFrom(stash);
          return own;
        });
  }

  private <R> R withStash(BiFunction<Backend, Stash, R> work) {
    return use(
        backend -> {
          throw new DeviceUnusableException("another job has taken the room of an FFT's vector");
        },
        work);
  }

  private <R> R use(Function<Backend, Stash> make, BiFunction<Backend, Stash, R> work) {
    long bytes = task.plan().rows() * Fr.BYTES;
    return shared
        .value()
        .use(
            task.placement(),
            new Claim(List.of(), bytes, bytes),
            (backend, plans) -> make.apply(backend),
            work);
  }
}
