package dev.zkspark.job.setup;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.formats.Records;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.nio.ByteBuffer;
import java.util.function.ObjIntConsumer;

/** A task's vector of points. It takes and gives them as snarkjs stores them. */
final class TaskPoints implements AutoCloseable {
  private final VectorSession session;
  private final SessionRows rows;
  private final TaskClock clock;
  private int loaded;

  /** Has room for {@code size} points or more: sessions of equal size can reuse their memory. */
  TaskPoints(Backend backend, PointSpec spec, int size, TaskClock clock) {
    this.clock = clock;
    session = backend.openVectors(VectorSpec.of(spec, (int) SetupPlan.powerOfTwoFrom(size)));
    rows = new SessionRows(session).in(PointLayout.MONTGOMERY);
    clock.didCompute();
  }

  int size() {
    return session.input().size();
  }

  /** Reads and checks points of a basis, as far as it goes, after those that were loaded before. */
  void load(Basis basis, RowRange range) {
    long start = basis.first() + range.start();
    long end = basis.first() + range.end();
    for (Records part : basis.parts()) {
      if (Math.max(0, start) < Math.min(part.count(), end)) {
        load(part, new RowRange(Math.max(0, start), Math.min(part.count(), end)));
      }
      start -= part.count();
      end -= part.count();
    }
  }

  private void load(Records list, RowRange range) {
    try (RowCursor cursor = list.slice(range).open()) {
      rows.load(cursor, (int) range.size(), Positions.from(loaded), clock);
      rows.flush();
    } catch (BadRowException bad) {
      throw list.blame(range.start() + bad.row() - loaded, bad.fault());
    }
    loaded += (int) range.size();
    clock.didCompute();
  }

  /** Takes the points that remain in a buffer, for consecutive positions. */
  void put(ByteBuffer points, int firstPosition) {
    rows.put(points, Positions.from(firstPosition));
  }

  void multiplyBy(MatrixTerms matrix) {
    rows.flush();
    session.pointVector(VectorSpec.INPUT).multiplyBy(matrix);
    clock.didCompute();
  }

  /** Hands the first points to {@code sink} in chunks, each with the number of those before it. */
  void read(int count, PointLayout layout, ObjIntConsumer<ByteBuffer> sink) {
    SessionRows encoded = rows.in(layout);
    for (int first = 0; first < count; first += rows.capacity()) {
      ByteBuffer chunk =
          encoded.read(Positions.from(first), Math.min(rows.capacity(), count - first));
      clock.didCompute();
      sink.accept(chunk, first);
      clock.didWrite();
    }
  }

  /** Writes the first points as a new file. */
  Segment.Stored write(int count, PointLayout layout, PartFiles files) {
    try (ByteWriter out = files.bytes()) {
      read(count, layout, (chunk, first) -> out.write(chunk));
      return out.finish();
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
