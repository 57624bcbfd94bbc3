package dev.zkspark.job.generate;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.field.Fr;
import dev.zkspark.known.KnownPoints;
import dev.zkspark.known.KnownSum;
import dev.zkspark.known.RandomScalars;
import dev.zkspark.known.ScalarSource;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.output.PartWriter;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.util.LongAccumulator;

/** Writes a table of distinct points and random scalars. Its rows depend on the seed alone. */
public final class GenerateJob {
  /** Keeps the number of files below what a driver can track. */
  public static final long MAX_ROWS = 1L << 36;

  private static final long MAX_FILE_ROWS = 1 << 19;
  private static final long MIN_FILE_ROWS = 1 << 12;

  private GenerateJob() {}

  /** The table's MSM, computed from the known discrete logarithms of its points. */
  public record Result(Point sum, TaskTimes times) {}

  /** Writes the table and commits it. */
  public static Result run(
      Cluster cluster, Group group, long rows, long seed, StagedOutput output) {
    long fewestFiles = Math.max(1, (rows + MAX_FILE_ROWS - 1) / MAX_FILE_ROWS);
    int files = (int) Math.max(fewestFiles, Math.min(cluster.slots(), rows / MIN_FILE_ROWS));
    KnownPoints points = KnownPoints.random(group, seed);
    List<Written> written;
    try (Progress progress = cluster.progress("generate", rows)) {
      Task task = new Task(cluster.placement(), points, seed, output.parts(), progress.rows());
      written =
          Tasks.collect(
              "generate",
              Tasks.distribute(cluster.spark(), new RowRange(0, rows).split(files)),
              ranges -> task.run(ranges.next()));
    }
    output.commit(written.stream().map(Written::part).toList());
    return new Result(
        points.times(
            written.stream()
                .map(Written::logarithm)
                .reduce(group.curve().scalars().zero(), Fr::add)),
        written.stream().map(Written::times).reduce(TaskTimes.NONE, TaskTimes::plus));
  }

  private record Written(Part part, Fr logarithm, TaskTimes times) implements Serializable {}

  private record Task(
      Placement placement, KnownPoints points, long seed, PartFiles parts, LongAccumulator progress)
      implements Serializable {

    Written run(RowRange range) {
      ElementKind kind = new ElementKind.Points(points.group());
      List<ParquetColumn> columns =
          List.of(
              Shape.INDEX,
              Shape.elements(kind),
              Shape.elements(new ElementKind.Scalars(kind.curve())));
      try (PartWriter writer = new PartWriter(parts, TaskContext.getPartitionId(), columns, kind)) {
        return placement.compute(backend -> write(backend, range, writer));
      }
    }

    private Written write(Backend backend, RowRange range, PartWriter writer) {
      TaskClock clock = new TaskClock();
      KnownSum sum = new KnownSum(points, range.start());
      byte[] scalars = new byte[KnownPoints.CHUNK_ROWS * ScalarLayout.BYTES];
      for (long first = range.start(); first < range.end(); first += KnownPoints.CHUNK_ROWS) {
        Tasks.stopIfCancelled();
        int rows = (int) Math.min(KnownPoints.CHUNK_ROWS, range.end() - first);
        byte[] encoded = points.encode(backend, first, rows);
        drawScalars(first, rows, ByteBuffer.wrap(scalars), sum);
        clock.didCompute();
        writer.write(
            null,
            first,
            ByteBuffer.wrap(encoded),
            ByteBuffer.wrap(scalars, 0, rows * ScalarLayout.BYTES));
        clock.didWrite();
        progress.add(rows);
      }
      Part part = writer.finish();
      clock.didWrite();
      return new Written(part, sum.logarithm(), clock.times());
    }

    private void drawScalars(long first, int rows, ByteBuffer target, KnownSum sum) {
      ScalarSource random = new RandomScalars(points.group().curve(), seed);
      long[] limbs = new long[ScalarSource.LIMBS];
      for (int row = 0; row < rows; row++) {
        random.get(first + row, limbs);
        ScalarSource.put(limbs, target, row * ScalarLayout.BYTES);
        sum.add(limbs);
      }
    }
  }
}
