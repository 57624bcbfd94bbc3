package dev.zkspark.job.setup;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.RecordScan;
import dev.zkspark.formats.Records;
import dev.zkspark.job.fft.FftJob;
import dev.zkspark.job.fft.FftSettings;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.Scan;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import dev.zkspark.vector.Fft;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Computes Lagrange bases that a ceremony's file lacks, and keeps each in a file for each task. */
final class LagrangeFft implements Destination {
  private final PartFiles files;
  private List<Segment.Stored> written = List.of();

  private record Piece<R extends Serializable>(Segment.Stored file, R report)
      implements Serializable {}

  /** The transform's points, in consecutive files. */
  record Result(List<Segment.Stored> files, TaskTimes times) {}

  private LagrangeFft(PartFiles files) {
    this.files = files;
  }

  /** Runs a verified inverse FFT of some lists, end to end. */
  static Result run(Cluster cluster, List<Records> lists, PartFiles files) {
    Scan input = new RecordScan(cluster.spark(), lists);
    ElementKind kind = lists.get(0).encoding().kind();
    Fft fft =
        new Fft(
            Groth16Quotient.ROOT_BASE,
            true,
            kind.curve().scalars().one(),
            Order.NATURAL,
            Order.NATURAL);
    FftSettings verified = new FftSettings(fft, kind, true, input.rows(), true, FftSettings.AUTO);
    LagrangeFft output = new LagrangeFft(files);
    try {
      FftJob.Result result =
          new FftJob(cluster, verified).run(lists.get(0).file().name(), input, output);
      return new Result(output.written, result.times());
    } catch (BadInputException e) {
      // The hint would name options that only apply to tables.
      throw new BadInputException(e.problem().withHint(null));
    }
  }

  @Override
  public PointLayout pointLayout() {
    return PointLayout.MONTGOMERY;
  }

  @Override
  public <R extends Serializable> List<R> write(JavaRDD<ResultBatches<R>> tasks, Shape shape) {
    PartFiles folder = files;
    List<Piece<R>> pieces =
        Tasks.collect("compute a Lagrange basis", tasks, task -> save(task.next(), folder));
    written = pieces.stream().map(Piece::file).toList();
    return pieces.stream().map(Piece::report).toList();
  }

  private static <R extends Serializable> Piece<R> save(
      ResultBatches<R> batches, PartFiles folder) {
    try (ByteWriter out = folder.bytes()) {
      for (ResultBatch batch = batches.next(); batch != null; batch = batches.next()) {
        out.write(batch.elements());
      }
      return new Piece<>(out.finish(), batches.finish());
    }
  }

  /** The files are read where they lie, and never published. */
  @Override
  public void commit() {}
}
