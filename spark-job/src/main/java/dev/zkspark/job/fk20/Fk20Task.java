package dev.zkspark.job.fk20;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.SharedBases;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.protocol.Fk20;
import dev.zkspark.protocol.Powers;
import dev.zkspark.table.Faults;
import dev.zkspark.table.KeyLayout;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Proves consecutive polynomials, a batch at a time. */
record Fk20Task(
    Placement placement,
    TableBuilder builder,
    boolean reduceScalars,
    Broadcast<SharedBases> shared,
    Broadcast<KeyLayout> layout,
    LongAccumulator progress)
    implements Serializable {
  /** A batch's proofs pass through the heap, at up to 96 bytes each. */
  private static final int MOST_BATCH_PROOFS = 1 << 16;

  private static final PointLayout LAYOUT = PointLayout.UNCOMPRESSED;

  /** Returns one result batch for each polynomial. */
  ResultBatches<TaskTimes> start(Slice coefficients, Slice powers) {
    RowCursor cursor = coefficients.open();
    TaskCompletionListener closer = task -> cursor.close();
    TaskContext.get().addTaskCompletionListener(closer);
    return new Proofs(coefficients.range(), cursor, powers);
  }

  private final class Proofs implements ResultBatches<TaskTimes> {
    private final Fk20 fk20 = builder.fk20();
    private final TaskClock clock = new TaskClock();
    private final int firstKey;
    private final int keys;
    private final RowCursor cursor;
    private final Slice storedPowers;
    private @Nullable Powers powers;
    private ByteBuffer batch = ByteBuffer.allocate(0);
    private int done;

    Proofs(RowRange positions, RowCursor cursor, Slice storedPowers) {
      this.firstKey = (int) (positions.start() / fk20.size());
      this.keys = (int) (positions.size() / fk20.size());
      this.cursor = cursor;
      this.storedPowers = storedPowers;
    }

    @Override
    public @Nullable ResultBatch next() {
      clock.didWrite();
      if (done == keys) {
        return null;
      }
      if (!batch.hasRemaining()) {
        batch =
            shared
                .value()
                .use(placement, List.of(builder.tables()), this::buildTables, this::proveBatch);
        clock.didCompute();
      }
      int bytes = fk20.proofs() * LAYOUT.bytes(fk20.curve().g1());
      ByteBuffer proofs = batch.slice(batch.position(), bytes);
      batch.position(batch.position() + bytes);
      progress.add(1);
      return new ResultBatch(layout.value().key(firstKey + done++), 0, proofs);
    }

    @Override
    public TaskTimes finish() {
      clock.didWrite();
      return clock.times();
    }

    /**
     * Keeps the powers: their slice can be read only once, but another job may evict the tables
     * between two batches.
     */
    private Bases buildTables(Backend backend, List<BasesPlan> plans) {
      if (powers == null) {
        powers = builder.read(backend, storedPowers, clock);
      }
      return fk20.loadTables(backend, powers, plans.get(0));
    }

    private ByteBuffer proveBatch(Backend backend, Bases tables) {
      int wanted = Math.min(keys - done, Math.max(1, MOST_BATCH_PROOFS / fk20.proofs()));
      try (VectorSession session = backend.openVectors(fk20.spec(wanted, reduceScalars))) {
        int count = Math.min(session.batch(), wanted);
        int chunk = session.scalars().capacity();
        for (int left = count * fk20.size(); left > 0; left -= chunk) {
          clock.didCompute();
          cursor.readScalars(session.scalars(), Math.min(chunk, left));
          clock.didRead();
          session.append();
        }
        PointVector proofs = fk20.prove(session, count, tables, Order.NATURAL);
        return ByteBuffer.wrap(proofs.readFirst(count * fk20.proofs(), LAYOUT));
      } catch (BadRowException bad) {
        throw Faults.blame(cursor, (long) done * fk20.size() + bad.row(), bad.fault());
      }
    }
  }
}
