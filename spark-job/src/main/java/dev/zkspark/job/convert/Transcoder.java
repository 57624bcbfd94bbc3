package dev.zkspark.job.convert;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.ListSlice;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.Faults;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.Slice;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.Consumer;

/** Converts rows to another encoding on a back end, which also checks them. */
record Transcoder(ColumnSpec source, Encoding target) implements Serializable {
  /** Large, as the subgroup check has a fixed cost for each chunk, an eighth of a session. */
  private static final int GPU_SUBGROUP_ROWS = 1 << 20;

  private static final int GPU_ROWS = 1 << 18;
  private static final int CPU_ROWS = 1 << 13;

  /** Under a GPU memory cap, tasks take turns rather than use sessions smaller than this. */
  private static final int FEWEST_SHARED_ROWS = 1 << 15;

  /** A transcoder into the encoding of zkspark's tables. */
  static Transcoder toTable(ColumnSpec source) {
    return new Transcoder(source, Encoding.standard(source.kind()));
  }

  /** Hands all rows to {@code sink} in order, in buffers that it must not keep. */
  void run(Placement placement, Slice slice, TaskClock clock, Consumer<ByteBuffer> sink) {
    long rows = slice.range().size();
    if (rows == 0) {
      return;
    }
    VectorSpec spec = VectorSpec.of(source, (int) Math.min(rows, rowsPerSession(placement)));
    placement.compute(
        backend -> {
          try (RowCursor cursor = slice.open();
              VectorSession session = backend.openVectors(spec)) {
            clock.didCompute();
            SessionRows sessionRows = new SessionRows(session);
            for (long done = 0; done < rows; done += spec.inputRows()) {
              int count = (int) Math.min(spec.inputRows(), rows - done);
              try {
                sessionRows.load(cursor, count, Positions.from(0), clock);
                sessionRows.flush();
              } catch (BadRowException bad) {
                throw blame(slice, cursor, done + bad.row(), bad.fault());
              }
              drain(session, count, clock, sink);
              session.clear();
            }
          }
          return rows;
        });
    clock.didCompute();
  }

  private void drain(VectorSession session, int rows, TaskClock clock, Consumer<ByteBuffer> sink) {
    IntBuffer positions = session.positions();
    for (int done = 0; done < rows; done += positions.capacity()) {
      int count = Math.min(positions.capacity(), rows - done);
      Positions.from(done).fill(positions, 0, 0, count);
      ByteBuffer encoded = target.read(session, count).slice(0, count * target.bytes());
      clock.didCompute();
      sink.accept(encoded);
      clock.didWrite();
    }
  }

  private long rowsPerSession(Placement placement) {
    if (placement.device() == Device.CPU) {
      return CPU_ROWS;
    }
    long alone = VectorSpec.rowsWithin(target.kind(), placement.memoryCap());
    if (alone == 0) {
      throw new DeviceUnusableException("--gpu-memory is too small to decode rows");
    }
    long shared =
        VectorSpec.rowsWithin(target.kind(), placement.memoryCap() / placement.taskSlots());
    long wanted =
        source instanceof PointSpec points && points.needsSubgroupCheck()
            ? GPU_SUBGROUP_ROWS
            : GPU_ROWS;
    return Math.min(Math.min(wanted, alone), Math.max(shared, FEWEST_SHARED_ROWS));
  }

  private static BadInputException blame(Slice slice, RowCursor cursor, long row, Fault fault) {
    return slice instanceof ListSlice listSlice
        ? listSlice.blame(row, fault)
        : Faults.blame(cursor, row, fault);
  }
}
