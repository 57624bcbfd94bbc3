package dev.zkspark.table.frame;

import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Search;
import dev.zkspark.table.frame.KeptSlice.PartitionSlice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.spark.Partition;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;

/**
 * Rows that have been computed once, and that Spark keeps on the executors until this is closed.
 *
 * <p>A cluster keeps two copies. If both are lost, Spark computes the partition again, and its
 * source may have changed; so every block is compared with its first checksum before it is read.
 */
public final class KeptRows implements AutoCloseable {
  private final String name;
  private final JavaRDD<byte[]> entries;
  private final List<Placed> partitions = new ArrayList<>();
  private long count;

  private record Placed(long firstRow, int number, BlockChecksums checksums) {}

  private record Survey<R extends Serializable>(BlockChecksums checksums, R report)
      implements Serializable {}

  private KeptRows(String name, JavaRDD<byte[]> entries) {
    this.name = name;
    this.entries = entries;
  }

  /**
   * Runs a job, and throws any refusal that a producer meets.
   *
   * @param name the name of the rows in messages
   * @param producers one in each partition
   * @param reports takes what each producer's {@link Producer#finish} gave, in order
   */
  public static <R extends Serializable> KeptRows compute(
      String name, JavaRDD<Producer<R>> producers, int columns, Consumer<R> reports) {
    StorageLevel level =
        producers.context().isLocal()
            ? StorageLevel.MEMORY_AND_DISK()
            : StorageLevel.MEMORY_AND_DISK_2();
    JavaRDD<byte[]> entries =
        Lineage.shortened(producers.flatMap(producer -> Entries.of(producer, columns)));
    KeptRows kept = new KeptRows(name, entries.setName("zkspark: " + name).persist(level));
    try {
      for (Survey<R> survey : Tasks.collect("keep " + name, entries, KeptRows::<R>survey)) {
        kept.partitions.add(new Placed(kept.count, kept.partitions.size(), survey.checksums()));
        kept.count += survey.checksums().rows();
        reports.accept(survey.report());
      }
      Lineage.markWalked(kept.entries);
      return kept;
    } catch (Exception e) { // Spark throws checked exceptions that it does not declare.
      kept.close();
      throw e;
    }
  }

  @SuppressWarnings("unchecked") // The report was packed from an R.
  private static <R extends Serializable> Survey<R> survey(Iterator<byte[]> entries) {
    List<Long> starts = new ArrayList<>(List.of(0L));
    List<Long> checksums = new ArrayList<>();
    while (true) {
      byte[] entry = entries.next();
      Object report = Entries.report(entry);
      if (report != null) {
        return new Survey<>(new BlockChecksums(starts, checksums), (R) report);
      }
      starts.add(starts.get(checksums.size()) + RowBlock.rows(entry));
      checksums.add(RowBlock.checksum(entry));
    }
  }

  /** The number of rows. */
  public long count() {
    return count;
  }

  /** One RDD partition for each kept partition, holding one slice of all its rows. */
  JavaRDD<KeptSlice> slices() {
    return slices(
        partitions.stream()
            .map(
                each ->
                    List.of(
                        new RowRange(each.firstRow(), each.firstRow() + each.checksums().rows())))
            .toList());
  }

  /** One RDD partition for each list of ranges, holding one slice that reads them in turn. */
  JavaRDD<KeptSlice> slices(List<List<RowRange>> ranges) {
    List<List<PartitionSlice>> parts =
        ranges.stream()
            .map(own -> own.stream().flatMap(rows -> locate(rows).stream()).toList())
            .toList();
    return new KeptSliceRdd(name, entries.rdd(), parts).toJavaRDD();
  }

  /** Cuts a range of rows at the boundaries of the partitions. */
  List<PartitionSlice> locate(RowRange rows) {
    Objects.checkFromToIndex(rows.start(), rows.end(), count);
    Partition[] cached = entries.rdd().partitions();
    return Search.cut(
        partitions,
        Placed::firstRow,
        rows,
        (each, own) -> new PartitionSlice(cached[each.number()], each.checksums(), own));
  }

  JavaSparkContext spark() {
    return JavaSparkContext.fromSparkContext(entries.context());
  }

  int partitions() {
    return partitions.size();
  }

  @Override
  public void close() {
    if (!entries.context().isStopped()) {
      entries.unpersist(false);
    }
  }
}
