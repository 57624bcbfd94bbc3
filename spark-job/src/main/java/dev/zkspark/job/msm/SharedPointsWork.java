package dev.zkspark.job.msm;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.SharedBases;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.Slice;
import java.nio.IntBuffer;
import java.util.List;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/**
 * Computes each key's partial sum over the shared points of one pass; a row's index selects its
 * point. A task's input is a slice of scalars, and one of points in case the executor lacks them.
 */
record SharedPointsWork(
    Placement placement,
    BasesReader reader,
    Broadcast<SharedBases> shared,
    long scalarsFrom,
    boolean reduceScalars)
    implements Partials.Work<Tuple2<Slice, Slice>> {
  private static final byte[] ZERO_SCALAR = new byte[ScalarLayout.BYTES];

  @Override
  public Slice rows(Tuple2<Slice, Slice> input) {
    return input._1();
  }

  @Override
  public List<byte[]> round(Tuple2<Slice, Slice> input, KeyedRows rows, TaskClock clock) {
    return shared
        .value()
        .use(
            placement,
            List.of(reader.spec()),
            (backend, plans) -> reader.load(backend, plans.get(0), input._2(), clock),
            (backend, bases) -> sum(backend, bases, new BatchRound(rows, clock)));
  }

  private List<byte[]> sum(Backend backend, Bases bases, BatchRound round) {
    long[] indexes = new long[KeyedRows.CHUNK_ROWS];
    RowCursor cursor = round.rows().cursor();
    try (BatchSession session = backend.openBatch(bases, round.spec(reduceScalars))) {
      return round.sum(
          session,
          count -> {
            cursor.readIndexes(indexes, count);
            try {
              cursor.readScalars(session.scalars(), count);
            } finally {
              position(session, indexes);
            }
          });
    }
  }

  /**
   * Maps indexes to positions among the loaded points. A row outside this pass gets a zero scalar
   * rather than being dropped, so that errors still name the right row of the slice.
   */
  private void position(BatchSession session, long[] indexes) {
    EncodedColumn<ScalarLayout> scalars = session.scalars();
    IntBuffer positions = session.positions();
    long firstIndex = scalarsFrom + reader.positions().start();
    long count = reader.positions().size();
    for (int row = 0; row < scalars.size(); row++) {
      long position = indexes[row] - firstIndex;
      boolean inPass = position >= 0 && position < count;
      positions.put(row, inPass ? (int) position : 0);
      if (!inPass) {
        scalars.slots().put(row * scalars.slotBytes(), ZERO_SCALAR);
      }
    }
    if (count == 0) {
      scalars.clear();
    }
  }
}
