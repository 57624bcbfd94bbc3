package dev.zkspark.job.kzg;

import dev.zkspark.compute.Backend;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.NotVerifiedException;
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
   * @param input the input's name in messages
   * @param keepsBadRows whether the job goes on after a bad row. A result that is a DataFrame marks
   *     the row; otherwise it goes to the table of rejects.
   */
  record Plan(
      String input, KzgSettings settings, SetupTables tables, boolean toFrame, boolean keepsBadRows)
      implements Serializable {}

  /**
   * An output row: the columns that are carried, and then the products as {@link Prover#finish}
   * gives them. A marked row has a reason in place of the products.
   */
  record Proved<R>(R carried, List<List<ByteBuffer>> products, @Nullable String reason) {}

  /** The part is null if the job has no output. */
  record Written(@Nullable Part part, @Nullable Part rejects, KzgJob.Result counts)
      implements Serializable {}

  /** A row of a batch. It is whole for as long as it may have to be set aside. */
  private record Entry<R>(R row, boolean isWhole, Origin origin, BlobRow values) {}

  final KzgSettings settings;
  final BlobColumns columns;
  final TaskClock clock = new TaskClock();
  private final Plan plan;
  private final RowDecoder decoder;
  private final Iterator<R> input;
  private long good;
  private long rejected;
  private long unchecked;

  KzgTask(Plan plan, BlobColumns columns, Iterator<R> input) {
    this.plan = plan;
    this.settings = plan.settings();
    this.columns = columns;
    this.decoder = new RowDecoder(columns, settings);
    this.input = input;
  }

  /** A column's value or a list's elements, as Parquet would store them. A null gives nothing. */
  abstract List<byte @Nullable []> stored(R row, int column);

  /** The whole row, in a form that stays valid while later rows are read. */
  abstract R whole(R row);

  /** Likewise, but with the carried columns alone. */
  abstract R carried(R row);

  /** The heap that either of those forms takes. */
  abstract long heapBytes(R row);

  /** Writes the whole row, and the reason, to the table of rejects. */
  abstract void setAside(R row, String reason);

  /** Where the latest row came from. It is row {@code number} of this task. */
  abstract Origin origin(long number);

  final boolean hasRows() {
    return input.hasNext();
  }

  final long rowsDone() {
    return good + rejected;
  }

  /**
   * The output of the next batch, from a session that lasts for the whole task. Each blob goes to
   * the back end as it is read, so it need not stay on the heap. The job must not audit its rows.
   */
  final Queue<Proved<R>> nextBatch(Prover prover) {
    List<Entry<R>> batch = read(prover.capacity(), settings.keepsBlobs(), prover::add);
    prover.finish();
    return settle(batch);
  }

  /**
   * The same, but with no session while it reads. An audit needs sessions of several kinds in turn,
   * and making a DataFrame's rows may need the same GPU.
   */
  final Queue<Proved<R>> nextBatch() {
    // An audit's stored blobs are counted with its whole rows.
    boolean holdsBlobs = settings.fromCells() || !settings.audits();
    List<BlobRow> rows = new ArrayList<>();
    List<Entry<R>> batch =
        read(settings.batchBlobs(plan.tables().placement(), holdsBlobs), holdsBlobs, rows::add);
    if (!rows.isEmpty()) {
      plan.tables().use((backend, tables) -> compute(backend, tables, rows));
    }
    return settle(batch);
  }

  /** The task's report, once its parts are written. */
  final Written written(@Nullable Part part, @Nullable Part rejects) {
    clock.didWrite();
    return new Written(part, rejects, counts());
  }

  final KzgJob.Result counts() {
    return new KzgJob.Result(good, rejected, unchecked, clock.times());
  }

  /**
   * Reads up to {@code most} rows, or fewer if they are large, and hands on those that look good.
   */
  private List<Entry<R>> read(int most, boolean holdsBlobs, Consumer<BlobRow> sink) {
    clock.didWrite();
    List<Entry<R>> batch = new ArrayList<>();
    long room = KzgSettings.batchBytes(plan.tables().placement());
    while (batch.size() < most && room > 0 && input.hasNext()) {
      R row = input.next();
      BlobRow values = decoder.decode(column -> stored(row, column));
      boolean isWhole = settings.audits() || !values.isGood();
      R kept = isWhole ? whole(row) : carried(row);
      batch.add(new Entry<>(kept, isWhole, origin(rowsDone() + batch.size()), values));
      room -= heapBytes(kept) + settings.rowBytes(holdsBlobs);
      clock.didRead();
      if (values.isGood()) {
        sink.accept(values);
        clock.didCompute();
      } else if (!plan.keepsBadRows()) {
        // The job will end, but a row before this one may be the first that is bad.
        break;
      }
    }
    return batch;
  }

  private Void compute(Backend backend, BlobTables tables, List<BlobRow> rows) {
    if (settings.audits()) {
      new Audit(backend, tables, plan.tables().verifier(), settings, rows).run();
    }
    List<BlobRow> left = rows.stream().filter(BlobRow::isGood).toList();
    if (!left.isEmpty() && !settings.products().isEmpty()) {
      try (Prover prover = new Prover(backend, tables, settings, left.size())) {
        for (int from = 0; from < left.size(); from += prover.capacity()) {
          Tasks.stopIfCancelled();
          left.stream().skip(from).limit(prover.capacity()).forEach(prover::add);
          prover.finish();
        }
      }
    }
    return null;
  }

  /** Sends each row its way, in the order in which they were read. */
  private Queue<Proved<R>> settle(List<Entry<R>> batch) {
    clock.didCompute();
    Queue<Proved<R>> output = new ArrayDeque<>();
    for (Entry<R> entry : batch) {
      BlobRow.Rejection bad = entry.values().rejection();
      if (bad == null) {
        good++;
        unchecked += entry.values().isUnchecked ? 1 : 0;
        R carried = entry.isWhole() ? carried(entry.row()) : entry.row();
        output.add(new Proved<>(carried, entry.values().products, null));
        continue;
      }
      String column = columns.of(bad.role()).name();
      if (!plan.keepsBadRows()) {
        throw refusal(new Origin(entry.origin().file(), entry.origin().row(), column), bad);
      }
      rejected++;
      String reason = column + ": " + bad.symptom();
      if (plan.toFrame()) {
        output.add(new Proved<>(carried(entry.row()), List.of(), reason));
      } else {
        setAside(entry.row(), reason);
      }
    }
    return output;
  }

  private BadInputException refusal(Origin origin, BlobRow.Rejection bad) {
    String hint = (plan.toFrame() ? "markRejects" : "--rejects") + " sets such rows aside";
    if (bad.role() == KzgRole.BLOB && columns.hasUnusedCells()) {
      hint = "--from-cells takes a blob from its cells, and " + hint;
    }
    BadInput problem = BadInput.at(origin, bad.symptom()).withHint(hint);
    return bad.wellFormed() ? new NotVerifiedException(problem) : new BadInputException(problem);
  }
}
