package dev.zkspark.job.setup;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Records;
import dev.zkspark.job.fft.FftJob;
import dev.zkspark.job.fft.FftSettings;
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
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;

/**
 * What a key takes from a ceremony, for a domain of n rows.
 *
 * @param bases of size n, in the order of {@link CeremonyLists#lists}
 * @param doubled the basis of size 2n over tau_g1, half of which is the key's list H
 */
record LagrangeBases(List<Basis> bases, Basis doubled) implements Serializable {
  static final int TAU_G1 = 0;
  static final int TAU_G2 = 1;
  static final int ALPHA_TAU_G1 = 2;
  static final int BETA_TAU_G1 = 3;

  /** Those that a prepared file holds. */
  static LagrangeBases stored(Ptau ptau, long domain) {
    List<Records> sections = ptau.lagrange();
    return new LagrangeBases(
        sections.stream().map(section -> new Basis(List.of(section), domain - 1)).toList(),
        new Basis(List.of(sections.get(TAU_G1)), 2 * domain - 1));
  }

  /** Runs a verified FFT job for each basis, and reports each job's times. */
  static LagrangeBases computed(
      Cluster cluster, CeremonyLists powers, long domain, PartFiles files, Consumer<TaskTimes> times) {
    BiFunction<Records, Long, Basis> transform =
        (list, size) -> {
          Pieces output = new Pieces(files, list);
          times.accept(inverseFft(cluster, list, size, output));
          return new Basis(output.written, 0);
        };
    return new LagrangeBases(
        powers.lists().stream().map(list -> transform.apply(list, domain)).toList(),
        transform.apply(powers.tauG1(), 2 * domain));
  }

  /** As in snarkjs, infinity stands in for the last power of tau_g1 if the ceremony lacks it. */
  private static TaskTimes inverseFft(Cluster cluster, Records list, long size, Pieces output) {
    ElementKind kind = list.encoding().kind();
    Fft fft = new Fft(Ptau.ROOT_BASE, true, kind.curve().scalars().one(), Order.NATURAL, Order.NATURAL);
    FftSettings verified = new FftSettings(fft, kind, true, size, true, FftSettings.AUTO);
    Scan input = list.prefix(Math.min(size, list.count())).scan(cluster.spark());
    try {
      return new FftJob(cluster, verified).run(list.file().name(), input, output).times();
    } catch (BadInputException e) {
      // The hint would name options that only apply to tables.
      throw new BadInputException(e.problem().withHint(null));
    }
  }

  private record Written<R extends Serializable>(Segment.Stored file, R report) implements Serializable {}

  /** Keeps the transform of a list in a file for each task. */
  private static final class Pieces implements Destination {
    private final PartFiles files;
    private final Records list;
    private List<Records> written = List.of();

    Pieces(PartFiles files, Records list) {
      this.files = files;
      this.list = list;
    }

    @Override
    public PointLayout pointLayout() {
      return PointLayout.MONTGOMERY;
    }

    @Override
    public <R extends Serializable> List<R> write(JavaRDD<ResultBatches<R>> tasks, Shape shape) {
      PartFiles folder = files;
      String name = "lagrange_" + list.name();
      List<Written<R>> pieces = Tasks.collect("compute " + name, tasks, task -> save(task.next(), folder));
      written = pieces.stream().map(piece -> Basis.records(piece.file(), name, list.encoding())).toList();
      return pieces.stream().map(Written::report).toList();
    }

    private static <R extends Serializable> Written<R> save(ResultBatches<R> batches, PartFiles folder) {
      try (ByteWriter out = folder.bytes()) {
        for (ResultBatch batch = batches.next(); batch != null; batch = batches.next()) {
          out.write(batch.elements());
        }
        return new Written<>(out.finish(), batches.finish());
      }
    }

    /** The files are read where they lie, and never published. */
    @Override
    public void commit() {}
  }
}
