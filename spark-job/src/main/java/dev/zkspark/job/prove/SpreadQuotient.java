package dev.zkspark.job.prove;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Order;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.Coefficients;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Terms;
import dev.zkspark.job.fft.FftJob;
import dev.zkspark.job.fft.FftSettings;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.table.frame.KeptVector;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import dev.zkspark.vector.Fft;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * Does the work of {@link Groth16Quotient#compute} as Spark jobs, for a circuit whose matrices or
 * vectors outgrow a back end. The executors keep the vectors in between, on disk if they must.
 */
final class SpreadQuotient {
  private static final String NAME = "the witness's polynomials";

  private final Cluster cluster;
  private final ProverKey key;
  private final int size;
  private final List<Zone> zones;

  /** Consecutive terms, and the range of their rows. snarkjs writes terms in the order of rows. */
  private record Zone(RowRange terms, RowRange rows) implements Serializable {}

  /** Runs a job that finds where each row's terms lie in the key. */
  SpreadQuotient(Cluster cluster, ProverKey key, Room room) {
    this.cluster = cluster;
    this.key = key;
    size = (int) Math.min(BlockProduct.sizeWithin(room), Math.max(key.domain(), key.variables()));
    Coefficients all = key.coefficients();
    List<RowRange> ranges =
        all.range().split(Math.toIntExact((all.range().size() + size - 1) / size));
    zones =
        Tasks.collect(
            "index the key's terms",
            Tasks.distribute(cluster.spark(), ranges),
            range -> survey(all.within(range.next())));
  }

  /** The sum of the shares that these shards of H give for one witness. */
  Share share(Records witness, List<ShardTask> shards, Consumer<TaskTimes> times) {
    List<RowRange> ranges = shards.stream().map(task -> task.shard().quotients()).toList();
    try (KeptVector a = onCoset(witness, R1cs.A, times);
        KeptVector b = onCoset(witness, R1cs.B, times);
        KeptVector c = onCoset(witness, R1cs.C, times)) {
      List<Timed<Share>> shares =
          Tasks.collect(
              "multiply by the quotient",
              a.scan()
                  .inPositionOrder(ranges)
                  .zip(b.scan().inPositionOrder(ranges))
                  .zip(c.scan().inPositionOrder(ranges))
                  .zip(Tasks.distribute(cluster.spark(), shards)),
              own -> {
                Tuple2<Tuple2<Tuple2<Slice, Slice>, Slice>, ShardTask> task = own.next();
                Tuple2<Tuple2<Slice, Slice>, Slice> slices = task._1();
                TaskClock clock = new TaskClock();
                return new Timed<>(
                    task._2()
                        .overQuotient(
                            List.of(slices._1()._1(), slices._1()._2(), slices._2()), clock),
                    clock.times());
              });
      shares.forEach(share -> times.accept(share.times()));
      return shares.stream().map(Timed::value).reduce(Share::plus).orElseThrow();
    }
  }

  private KeptVector onCoset(Records witness, int vector, Consumer<TaskTimes> times) {
    Fr one = key.curve().scalars().one();
    KeptVector coefficients;
    try (KeptVector values = evaluate(witness, vector, times)) {
      coefficients = transform(values, true, one, times);
    }
    try (coefficients) {
      return transform(coefficients, false, key.quotient().shift(), times);
    }
  }

  private KeptVector evaluate(Records witness, int vector, Consumer<TaskTimes> times) {
    List<Evaluation.Spec> blocks =
        new RowRange(0, key.domain())
            .split(Math.toIntExact((key.domain() + size - 1) / size)).stream()
                .map(
                    rows ->
                        new Evaluation.Spec(
                            cluster.placement(),
                            key.curve(),
                            witness,
                            vector,
                            rows,
                            termsIn(rows),
                            size))
                .toList();
    KeptVector values = new KeptVector(NAME, kind());
    JavaRDD<ResultBatches<TaskTimes>> tasks =
        Tasks.distribute(cluster.spark(), blocks).map(Evaluation::new);
    values.write(tasks, Shape.vector(kind())).forEach(times);
    return values;
  }

  /** The FFT job does not verify its result: a wrong one would fail the proof's verification. */
  private KeptVector transform(
      KeptVector input, boolean inverse, Fr shift, Consumer<TaskTimes> times) {
    Fft fft = new Fft(Groth16Quotient.ROOT_BASE, inverse, shift, Order.NATURAL, Order.NATURAL);
    KeptVector output = new KeptVector(NAME, kind());
    times.accept(
        new FftJob(
                cluster,
                new FftSettings(fft, kind(), false, FftSettings.AUTO, false, FftSettings.AUTO))
            .run(NAME, input.scan(), output)
            .times());
    return output;
  }

  private List<Coefficients> termsIn(RowRange rows) {
    return zones.stream()
        .filter(zone -> zone.rows().start() < rows.end() && rows.start() < zone.rows().end())
        .map(zone -> key.coefficients().within(zone.terms()))
        .toList();
  }

  private ElementKind kind() {
    return new ElementKind.Scalars(key.curve());
  }

  private static Zone survey(Coefficients coefficients) {
    long first = Long.MAX_VALUE;
    long last = 0;
    try (Terms terms = coefficients.open()) {
      while (terms.next()) {
        first = Math.min(first, terms.row());
        last = Math.max(last, terms.row());
      }
    }
    return new Zone(coefficients.range(), new RowRange(first, last + 1));
  }
}
