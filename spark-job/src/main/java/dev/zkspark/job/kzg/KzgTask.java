package dev.zkspark.job.kzg;

import dev.zkspark.executor.TaskClock;
import dev.zkspark.job.kzg.BlobColumns.Rejection;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Origin;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Checks, batches, proves and counts one task's rows, in order. A subclass reads and writes them.
 *
 * @param <R> a row, in the form that the input gives it
 */
abstract class KzgTask<R> {
  /**
   * What the driver sends to every task.
   *
   * @param keepsBadRows whether the job goes on after a bad row. A result that is a DataFrame marks
   *     the row; otherwise it goes to the table of rejects.
   */
  record Plan(KzgSettings settings, SetupTables tables, boolean toFrame, boolean keepsBadRows)
      implements Serializable {}

  /**
   * An output row: the input's columns without the blob, and then the products as {@link
   * Prover#finish} gives them. A marked row has a reason in place of the products.
   */
  record Proved<R>(R carried, List<List<ByteBuffer>> products, @Nullable String reason) {}

  record Written(Part part, @Nullable Part rejects, KzgJob.Result counts) implements Serializable {}

  final KzgSettings settings;
  final BlobColumns columns;
  final TaskClock clock = new TaskClock();
  private final Plan plan;
  private final Iterator<R> input;
  private final Queue<Proved<R>> unproved = new ArrayDeque<>();
  private long proved;
  private long rejected;

  KzgTask(Plan plan, BlobColumns columns, Iterator<R> input) {
    this.plan = plan;
    this.settings = plan.settings();
    this.columns = columns;
    this.input = input;
  }

  /** A value as Parquet would store it, or null. */
  abstract byte @Nullable [] stored(R row, int column);

  /** The row without its blob, in a form that stays valid while later rows are read. */
  abstract R carried(R row);

  /** Writes the whole row, and the reason, to the table of rejects. */
  abstract void setAside(R row, String reason);

  /** Where the latest row's value came from. It is row {@code number} of this task. */
  abstract Origin origin(long number, int column);

  /**
   * The next rows of output, from a session that lasts for the whole task. Each blob goes to the
   * back end as it is read, so it need not stay on the heap.
   */
  final Queue<Proved<R>> nextBatch(Prover prover, ToLongFunction<R> heapBytes) {
    Queue<Proved<R>> batch = read(prover.capacity(), heapBytes, prover::add);
    if (!batch.isEmpty()) {
      finish(prover);
    }
    return batch;
  }

  /** The same, but with no session while it reads, since making the input may need the same GPU. */
  final Queue<Proved<R>> nextBatch() {
    List<Blob> blobs = new ArrayList<>();
    int most = settings.batchBlobs(plan.tables().placement(), true);
    Queue<Proved<R>> batch = read(most, carried -> 0, blobs::add);
    if (!blobs.isEmpty()) {
      plan.tables().prove(settings, blobs.size(), prover -> proveAll(prover, blobs));
    }
    return batch;
  }

  /** The task's report, once its parts are written. */
  final Written written(Part part, @Nullable Part rejects) {
    clock.didWrite();
    return new Written(part, rejects, new KzgJob.Result(proved, rejected, clock.times()));
  }

  /** Reads up to {@code most} rows of output, or fewer if their carried columns are large. */
  private Queue<Proved<R>> read(int most, ToLongFunction<R> heapBytes, Consumer<Blob> blobs) {
    clock.didWrite();
    Queue<Proved<R>> batch = new ArrayDeque<>();
    long room = KzgSettings.batchBytes(plan.tables().placement()) / 2;
    while (batch.size() < most && room > 0 && input.hasNext()) {
      R row = input.next();
      try {
        Blob blob = columns.decode(column -> stored(row, column));
        Proved<R> output = new Proved<>(carried(row), new ArrayList<>(), null);
        room -= heapBytes.applyAsLong(output.carried());
        batch.add(output);
        unproved.add(output);
        clock.didRead();
        blobs.accept(blob);
        clock.didCompute();
      } catch (Rejection bad) {
        reject(row, bad, batch);
      }
    }
    clock.didRead();
    return batch;
  }

  private void reject(R row, Rejection bad, Queue<Proved<R>> batch) {
    if (!plan.keepsBadRows()) {
      throw new BadInputException(
          BadInput.at(origin(proved + unproved.size(), bad.column), bad.symptom)
              .withHint((plan.toFrame() ? "markRejects" : "--rejects") + " sets such rows aside"));
    }
    String reason = columns.name(bad.column) + ": " + bad.symptom;
    rejected++;
    if (plan.toFrame()) {
      batch.add(new Proved<>(carried(row), List.of(), reason));
    } else {
      clock.didRead();
      setAside(row, reason);
      clock.didWrite();
    }
  }

  private Void proveAll(Prover prover, List<Blob> blobs) {
    for (int from = 0; from < blobs.size(); from += prover.capacity()) {
      Tasks.stopIfCancelled();
      blobs.stream().skip(from).limit(prover.capacity()).forEach(prover::add);
      finish(prover);
    }
    return null;
  }

  /** Proves the blobs that the prover holds, which are those of the oldest unproved rows. */
  private void finish(Prover prover) {
    for (List<List<ByteBuffer>> products : prover.finish()) {
      unproved.remove().products().addAll(products);
      proved++;
    }
    clock.didCompute();
  }
}
