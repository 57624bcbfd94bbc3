package dev.zkspark.job.bench;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.formats.Encoding;
import dev.zkspark.known.KnownPoints;
import dev.zkspark.known.RandomScalars;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.Columns;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.PartWriter;
import dev.zkspark.table.output.Shape;
import dev.zkspark.table.scan.ParquetTable;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Fft;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.TaskContext;

/** The input of an FFT benchmark: random scalars, or distinct points. */
public record FftTable(ElementKind kind, int logSize, String path) implements Serializable {
  private static final long SEED = 1;
  private static final long MOST_TASK_ROWS = 1 << 19;
  private static final long FEWEST_TASK_ROWS = 1 << 12;

  /** Writes the table. */
  public void generate(Cluster cluster) {
    Placement placement = cluster.placement();
    try (StagedOutput output =
        StagedOutput.prepareFolder(cluster.spark(), path, false, List.of())) {
      PartFiles parts = output.parts();
      output.commit(
          Tasks.collect(
              "make a table",
              Tasks.distribute(cluster.spark(), ranges(cluster, MOST_TASK_ROWS)),
              range -> placement.compute(backend -> write(backend, range.next(), parts))));
    }
  }

  /** Whether the table at {@code outputPath} is the plain forward FFT of this table. */
  public boolean hasTransformAt(Cluster cluster, String outputPath) {
    Challenge challenge = Challenge.draw(Fft.plain(kind.curve()), logSize);
    return weightedSum(cluster, path, challenge::input)
        .equals(weightedSum(cluster, outputPath, challenge::output));
  }

  private interface Weighing extends Serializable {
    Weights from(long position);
  }

  private List<RowRange> ranges(Cluster cluster, long mostRows) {
    long rows = 1L << logSize;
    long spread = Math.min(cluster.slots(), rows / FEWEST_TASK_ROWS);
    return new RowRange(0, rows).split((int) Math.max(spread, (rows + mostRows - 1) / mostRows));
  }

  private Part write(Backend backend, RowRange range, PartFiles parts) {
    KnownPoints points =
        kind instanceof ElementKind.Points of ? KnownPoints.random(of.group(), SEED) : null;
    try (PartWriter writer =
        new PartWriter(parts, TaskContext.getPartitionId(), Shape.vector(kind))) {
      for (long first = range.start(); first < range.end(); first += KnownPoints.CHUNK_ROWS) {
        int rows = (int) Math.min(KnownPoints.CHUNK_ROWS, range.end() - first);
        byte[] chunk =
            points == null
                ? new RandomScalars(kind.curve(), SEED).encode(first, rows)
                : points.encode(backend, first, rows);
        writer.write(null, first, ByteBuffer.wrap(chunk));
      }
      return writer.finish();
    }
  }

  private Point weightedSum(Cluster cluster, String table, Weighing weighing) {
    Columns columns =
        Columns.NONE.withIndex("index").withElements(Shape.elements(kind).name(), kind);
    Scan scan = ParquetTable.open(cluster.spark(), table).scan(columns);
    if (scan.rows() != 1L << logSize) {
      throw new IllegalStateException("a benchmark's run wrote " + scan.rows() + " rows");
    }
    Placement placement = cluster.placement();
    long fit = Math.max(FEWEST_TASK_ROWS, VectorSpec.rowsWithin(kind, placement.memoryCap()));
    return Tasks.collect(
            "check an FFT",
            scan.inPositionOrder(ranges(cluster, Math.min(MOST_TASK_ROWS, fit))),
            slice -> placement.compute(backend -> weigh(backend, slice.next(), weighing)))
        .stream()
        .reduce(Point::add)
        .orElseThrow();
  }

  private Point weigh(Backend backend, Slice slice, Weighing weighing) {
    int rows = (int) slice.range().size();
    VectorSpec spec = VectorSpec.of(Encoding.standard(kind).spec(false, false), rows);
    try (VectorSession session = backend.openVectors(spec);
        RowCursor cursor = slice.open()) {
      SessionRows sessionRows = new SessionRows(session);
      sessionRows.load(cursor, rows, Positions.from(0), new TaskClock());
      sessionRows.flush();
      return session.input().weightedSum(rows, weighing.from(slice.range().start()));
    }
  }
}
