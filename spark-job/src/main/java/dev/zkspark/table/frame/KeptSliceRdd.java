package dev.zkspark.table.frame;

import dev.zkspark.spark.Scala;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/**
 * Repartitions kept rows without a shuffle. Each partition holds one {@link KeptSlice}, which,
 * unlike an iterator, can read its rows once for each column, and fetches nothing until then.
 */
final class KeptSliceRdd extends RDD<KeptSlice> implements Scala.Rdd212 {
  private static final long serialVersionUID = 1L;

  private final String sourceName;
  private final RDD<byte[]> entries;
  private final transient List<List<KeptSlice.PartitionSlice>> parts;

  private record Cut(int index, List<KeptSlice.PartitionSlice> parts) implements Partition {}

  KeptSliceRdd(String sourceName, RDD<byte[]> entries, List<List<KeptSlice.PartitionSlice>> parts) {
    super(entries, scala.reflect.ClassTag$.MODULE$.apply(KeptSlice.class));
    this.sourceName = sourceName;
    this.entries = entries;
    this.parts = parts;
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    return Scala.toSeq(List.of(new Overlap(entries, parts)));
  }

  @Override
  public Partition[] getPartitions() {
    return IntStream.range(0, parts.size())
        .mapToObj(i -> new Cut(i, parts.get(i)))
        .toArray(Partition[]::new);
  }

  @Override
  public scala.collection.Iterator<KeptSlice> compute(Partition cut, TaskContext task) {
    KeptSlice slice = new KeptSlice(sourceName, ((Cut) cut).parts(), entries, task);
    return Scala.toScala(List.of(slice).iterator());
  }

  /** Tells the scheduler where a task's rows are, and what to compute again if they are lost. */
  private static final class Overlap extends NarrowDependency<byte[]>
      implements Scala.Dependency212 {
    private static final long serialVersionUID = 1L;

    private final transient List<List<KeptSlice.PartitionSlice>> parts;

    Overlap(RDD<byte[]> entries, List<List<KeptSlice.PartitionSlice>> parts) {
      super(entries);
      this.parts = parts;
    }

    @Override
    public Seq<Object> getParents(int cut) {
      List<Object> parents =
          parts.get(cut).stream().<Object>map(part -> part.partition().index()).distinct().toList();
      return Scala.toSeq(parents);
    }
  }
}
