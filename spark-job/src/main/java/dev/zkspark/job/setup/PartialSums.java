package dev.zkspark.job.setup;

import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.field.FrWords;
import dev.zkspark.formats.R1cs;
import dev.zkspark.job.setup.SetupPlan.Tile;
import dev.zkspark.spark.CheckedShuffle;
import dev.zkspark.spark.Packed;
import dev.zkspark.spark.Refusal;
import dev.zkspark.spark.Stages;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * The shuffle's sending side: multiplies each batch of a task's rows by the bases of those rows.
 *
 * <p>A record's key is the number of a tile. Its value is a block of partial sums: the place of
 * each one's wire in the tile, and then the points. The first tile also gets a note from each task,
 * with its times or its {@link Refusal}.
 */
final class PartialSums implements Iterator<Tuple2<Integer, ByteBuffer>> {
  /** Keeps a block smaller than a humongous object, which the JVM's G1 collector handles slowly. */
  private static final int MOST_BLOCK_SUMS = 1 << 11;

  /**
   * Starts a record that holds a note. A block of sums starts with a wire's place instead, which is
   * never negative.
   */
  private static final int NOTE = -1;

  private final SetupTask task;
  private final List<Product> pass;
  private final List<Basis> bases;
  private final List<Tile> tiles;
  private final Iterator<TermBatch> batches;
  private final TaskClock clock = new TaskClock();
  private final Queue<Tuple2<Integer, ByteBuffer>> ready = new ArrayDeque<>();
  private Iterator<Runnable> products = Collections.emptyIterator();
  private boolean finished;

  private PartialSums(SetupTask task, List<Product> pass, List<Basis> bases, KeyRows rows) {
    this.pass = pass;
    this.task = task;
    this.bases = bases;
    this.tiles = task.plan().tiles(pass);
    this.batches = rows.batches(task.plan().batchTerms());
  }

  /** Partition i gets the sums of the pass's tile i. Later partitions are empty, for other work. */
  static JavaPairRDD<Integer, ByteBuffer> shuffle(
      JavaSparkContext spark,
      SetupTask task,
      List<Product> pass,
      List<Basis> bases,
      List<KeyRows> shares,
      int partitions) {
    JavaPairRDD<Integer, ByteBuffer> sent =
        Stages.named(
            "multiply the constraints",
            spark.sc(),
            () ->
                Tasks.distribute(spark, shares)
                    .flatMapToPair(
                        rows ->
                            Refusal.ending(
                                () -> new PartialSums(task, pass, bases, rows),
                                refusal -> List.of(note(refusal)).iterator())));
    return CheckedShuffle.of(
        sent.partitionBy(new HashPartitioner(partitions)),
        CheckedShuffle.INTS,
        CheckedShuffle.BUFFERS);
  }

  private static Tuple2<Integer, ByteBuffer> note(byte[] packed) {
    return new Tuple2<>(
        0, ByteBuffer.allocate(Integer.BYTES + packed.length).putInt(NOTE).put(packed).flip());
  }

  /** A sender's times, or empty if the record is a block. Throws the sender's refusal. */
  static Optional<TaskTimes> readNote(ByteBuffer value) {
    if (value.getInt(0) != NOTE) {
      return Optional.empty();
    }
    byte[] packed = new byte[value.limit() - Integer.BYTES];
    value.get(Integer.BYTES, packed);
    return Optional.of((TaskTimes) Packed.unpack(packed));
  }

  @Override
  public boolean hasNext() {
    while (ready.isEmpty() && !finished) {
      clock.didWrite();
      if (products.hasNext()) {
        products.next().run();
      } else if (batches.hasNext()) {
        start(batches.next());
      } else {
        ready.add(note(Packed.pack(clock.times())));
        finished = true;
      }
    }
    return !ready.isEmpty();
  }

  @Override
  public Tuple2<Integer, ByteBuffer> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return ready.remove();
  }

  /**
   * Queues the batch's products. They run one at a time, so that the heap holds the blocks of only
   * one.
   */
  private void start(TermBatch batch) {
    clock.didRead();
    int[] byWire = batch.byWire();
    products =
        pass.stream().<Runnable>map(product -> () -> multiply(batch, byWire, product)).iterator();
    task.progress().add(SetupTask.termWork(task.placement()) * batch.size());
    clock.didCompute();
  }

  /** The matrix has a row for each wire that occurs, and a column for each point of each basis. */
  private void multiply(TermBatch batch, int[] byWire, Product product) {
    int[] places = IntStream.range(0, R1cs.MATRICES).map(product.matrices()::indexOf).toArray();
    int[] terms = Arrays.stream(byWire).filter(term -> places[batch.matrix(term)] >= 0).toArray();
    long[] wires = distinctWires(batch, terms);
    if (wires.length == 0) {
      return;
    }
    RowRange rows = batch.rows();
    int height = (int) rows.size();
    Group group = task.plan().group(product.lists().get(0));
    MatrixTerms matrix =
        new MatrixTerms(group.curve(), wires.length, height * product.bases().size(), terms.length);
    long[] value = new long[FrWords.COUNT];
    int sum = 0;
    for (int term : terms) {
      sum += batch.wire(term) == wires[sum] ? 0 : 1;
      batch.copyValue(term, value);
      matrix.add(
          sum, places[batch.matrix(term)] * height + (int) (batch.row(term) - rows.start()), value);
    }
    task.withPoints(
        PointSpec.of(group, true),
        matrix.room(),
        clock,
        points -> {
          product.bases().forEach(basis -> points.load(bases.get(basis), rows));
          points.multiplyBy(matrix);
          points.read(
              wires.length,
              PointLayout.MONTGOMERY,
              (sums, first) -> send(product, group, wires, first, sums));
          return wires.length;
        });
  }

  private static long[] distinctWires(TermBatch batch, int[] sortedTerms) {
    long[] wires = new long[sortedTerms.length];
    int count = 0;
    for (int term : sortedTerms) {
      if (count == 0 || wires[count - 1] != batch.wire(term)) {
        wires[count++] = batch.wire(term);
      }
    }
    return Arrays.copyOf(wires, count);
  }

  /** Cuts the sums of consecutive {@code wires}, from {@code first} on, into blocks. */
  private void send(Product product, Group group, long[] wires, int first, ByteBuffer sums) {
    int width = PointLayout.MONTGOMERY.bytes(group);
    int end = first + sums.remaining() / width;
    int tile = 0;
    for (int start = first, stop = first; start < end; start = stop) {
      while (!product.lists().contains(tiles.get(tile).list())
          || tiles.get(tile).wires().end() <= wires[start]) {
        tile++;
      }
      RowRange range = tiles.get(tile).wires();
      while (stop < Math.min(end, start + MOST_BLOCK_SUMS) && wires[stop] < range.end()) {
        stop++;
      }
      ByteBuffer block = ByteBuffer.allocate((stop - start) * (Integer.BYTES + width));
      for (int sum = start; sum < stop; sum++) {
        block.putInt((int) (wires[sum] - range.start()));
      }
      block.put(sums.slice((start - first) * width, (stop - start) * width));
      ready.add(new Tuple2<>(tile, block.flip()));
    }
  }
}
