package dev.zkspark.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Function0;
import scala.Function2;
import scala.Tuple2;
import scala.concurrent.ExecutionContext$;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Runs one task for each partition of an RDD, as a stage with a name.
 *
 * <p>A task's {@link Refusal} cancels the other tasks, and is thrown on the driver.
 */
public final class Tasks {
  private Tasks() {}

  /** What a task does with its partition. */
  @FunctionalInterface
  public interface Work<T, R extends Serializable> extends Serializable {
    /** Runs on an executor. */
    R apply(Iterator<T> partition);
  }

  /** An RDD with one partition for each value, whatever serializer the application has chosen. */
  @SuppressWarnings("unchecked") // The bytes were packed from a T.
  public static <T extends Serializable> JavaRDD<T> distribute(
      JavaSparkContext spark, List<T> values) {
    if (values.isEmpty()) {
      return spark.emptyRDD();
    }
    List<byte[]> packed = values.stream().map(Packed::pack).toList();
    return spark.parallelize(packed, packed.size()).map(bytes -> (T) Packed.unpack(bytes));
  }

  /**
   * As {@link #distribute}, but Spark prefers to run each value's task at its site, if it has one.
   */
  @SuppressWarnings("unchecked") // The bytes were packed from a T.
  public static <T extends Serializable> JavaRDD<T> distribute(
      JavaSparkContext spark, List<T> values, Function<T, @Nullable Site> sites) {
    List<Tuple2<byte[], Object>> placed = new ArrayList<>();
    for (T value : values) {
      List<String> locations = Stream.ofNullable(sites.apply(value)).map(Site::location).toList();
      placed.add(new Tuple2<>(Packed.pack(value), Scala.toSeq(locations)));
    }
    RDD<byte[]> packed =
        (RDD<byte[]>)
            Scala.call(
                spark.sc(), "makeRDD", Scala.toSeq(placed), ClassTag$.MODULE$.apply(byte[].class));
    return packed.toJavaRDD().map(bytes -> (T) Packed.unpack(bytes));
  }

  /** The tasks' results, in the order of their partitions. */
  public static <T, R extends Serializable> List<R> collect(
      String name, JavaRDDLike<T, ?> rdd, Work<T, R> work) {
    SortedMap<Integer, R> results = new TreeMap<>();
    run(name, rdd, work, (result, partition) -> results.put(partition, result));
    return new ArrayList<>(results.values());
  }

  /** Hands each partition's result and number to {@code sink} as it arrives, on this thread. */
  public static <T, R extends Serializable> void run(
      String name, JavaRDDLike<T, ?> rdd, Work<T, R> work, ObjIntConsumer<R> sink) {
    BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
    try (RunningTasks running = new RunningTasks(rdd.context())) {
      SimpleFutureAction<?> job =
          Stages.named(name, rdd.context(), () -> submit(rdd, work, replies));
      boolean finished = false;
      try {
        receive(replies, rdd.getNumPartitions(), sink);
        finished = true;
      } finally {
        if (!finished) {
          job.cancel();
          // The caller is about to delete what these tasks write to.
          running.awaitEnd(Scala.<Integer>list(job, "jobIds").get(0));
        }
      }
    }
  }

  @SuppressWarnings("unchecked") // A reply was packed from an R.
  private static <R> void receive(
      BlockingQueue<Reply> replies, int partitions, ObjIntConsumer<R> sink) {
    try {
      for (int received = 0; received < partitions; received++) {
        Reply reply = replies.take();
        sink.accept((R) reply.content().get(), reply.partition());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the job was interrupted");
    }
  }

  /** Ends the calling task if its job has been cancelled. Long loops call this now and then. */
  public static void stopIfCancelled() {
    TaskContext task = TaskContext.get();
    if (task != null && task.isInterrupted()) {
      throw new TaskKilledException("the job was cancelled");
    }
  }

  private static <T> SimpleFutureAction<?> submit(
      JavaRDDLike<T, ?> rdd, Work<T, ?> work, BlockingQueue<Reply> replies) {
    List<Object> all = IntStream.range(0, rdd.getNumPartitions()).<Object>mapToObj(i -> i).toList();
    Function2<Integer, byte[], BoxedUnit> onReply =
        (partition, bytes) -> {
          replies.add(new Reply(partition, () -> Packed.unpack(bytes)));
          return BoxedUnit.UNIT;
        };
    Function0<BoxedUnit> noResult = () -> BoxedUnit.UNIT;
    SimpleFutureAction<?> job =
        (SimpleFutureAction<?>)
            Scala.call(
                rdd.context(),
                "submitJob",
                rdd.rdd(),
                new Guarded<>(work),
                Scala.toSeq(all),
                onReply,
                noResult);
    // Try.get throws Spark's own exception, as an action would.
    job.onComplete(
        outcome -> outcome.isFailure() && replies.add(new Reply(-1, outcome::get)),
        ExecutionContext$.MODULE$.fromExecutor(Runnable::run));
    return job;
  }

  /** A task's result or the job's failure. The caller unpacks it, to spare Spark's scheduler. */
  private record Reply(int partition, Supplier<Object> content) {}

  private static final class Guarded<T>
      extends AbstractFunction1<scala.collection.Iterator<T>, byte[]> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Work<T, ?> work;

    Guarded(Work<T, ?> work) {
      this.work = work;
    }

    @Override
    public byte[] apply(scala.collection.Iterator<T> partition) {
      return Refusal.catching(
          () -> Packed.pack(work.apply(Scala.toJava(partition))), refusal -> refusal);
    }
  }
}
