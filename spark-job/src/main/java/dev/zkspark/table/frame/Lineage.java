package dev.zkspark.table.frame;

import dev.zkspark.spark.CheckedShuffle;
import dev.zkspark.spark.Scala;
import dev.zkspark.spark.Stages;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.HashPartitioner;
import org.apache.spark.NarrowDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/**
 * Keeps the RDD lineage of chained jobs from overflowing the stack, which would end the executor's
 * JVM. A task deserializes its RDD's ancestors recursively, back to the last shuffle.
 */
final class Lineage {
  /** The depth at which to cut. A job adds about a dozen RDDs; a default stack holds about 300. */
  private static final int MOST_ANCESTORS = 64;

  private Lineage() {}

  /**
   * Cuts a long lineage with a shuffle that keeps each entry's partition and order. Unlike after a
   * checkpoint, lost entries can be computed again.
   */
  static JavaRDD<byte[]> shortened(JavaRDD<byte[]> entries) {
    return isLong(entries.rdd()) ? throughShuffle(entries) : entries;
  }

  /**
   * After an action, Spark recurses over every ancestor that no earlier action visited, even across
   * shuffles. Our jobs are not actions, so run one with no tasks to keep that recursion short.
   */
  static void markWalked(JavaRDD<byte[]> entries) {
    Stages.named(
        "mark the lineage", entries.context(), () -> entries.collectPartitions(new int[0]));
  }

  /**
   * Whether a task of {@code rdd} reads {@link KeptRows}, which it must compute if they are lost.
   */
  static boolean readsKeptRows(RDD<?> rdd) {
    return generations(rdd).flatMap(Set::stream).anyMatch(KeptSliceRdd.class::isInstance);
  }

  private static boolean isLong(RDD<?> rdd) {
    return generations(rdd).skip(MOST_ANCESTORS).findAny().isPresent();
  }

  /** The RDD, its parents, their parents and so on, back to the last shuffle. */
  private static Stream<Set<RDD<?>>> generations(RDD<?> rdd) {
    return Stream.<Set<RDD<?>>>iterate(
        Set.of(rdd),
        generation -> !generation.isEmpty(),
        generation ->
            generation.stream()
                .flatMap(child -> Scala.<Dependency<?>>list(child, "dependencies").stream())
                .filter(dependency -> dependency instanceof NarrowDependency)
                .<RDD<?>>map(dependency -> dependency.rdd())
                .collect(Collectors.toSet()));
  }

  private static JavaRDD<byte[]> throughShuffle(JavaRDD<byte[]> entries) {
    int partitions = entries.getNumPartitions();
    JavaPairRDD<Integer, byte[]> numbered =
        Stages.named(
            "shorten the lineage",
            entries.context(),
            () ->
                JavaPairRDD.fromJavaRDD(
                    entries.mapPartitionsWithIndex(
                        (partition, own) -> number(own, partition, partitions), false)));
    return CheckedShuffle.of(
            numbered.repartitionAndSortWithinPartitions(new HashPartitioner(partitions)),
            CheckedShuffle.INTS,
            CheckedShuffle.ARRAYS)
        .values();
  }

  /** Gives the entries ascending keys that all hash to {@code partition}. */
  private static Iterator<Tuple2<Integer, byte[]>> number(
      Iterator<byte[]> entries, int partition, int partitions) {
    Iterator<Integer> numbers =
        IntStream.iterate(partition, number -> Math.addExact(number, partitions)).iterator();
    return Scala.toJava(Scala.toScala(entries).map(entry -> new Tuple2<>(numbers.next(), entry)));
  }
}
