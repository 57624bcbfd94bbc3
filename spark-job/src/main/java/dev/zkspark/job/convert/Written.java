package dev.zkspark.job.convert;

import dev.zkspark.executor.TaskTimes;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.StagedOutput;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What tasks have written of an archive's table, and of its {@link Rejects}, in order. */
record Written(List<Part> parts, long rows, List<Part> rejects, long rejected, TaskTimes times)
    implements Serializable {
  static final Written NONE = new Written(List.of(), 0, List.of(), 0, TaskTimes.NONE);

  static Written of(Part part, long rows, TaskTimes times) {
    return new Written(List.of(part), rows, List.of(), 0, times);
  }

  static Written all(List<Written> each) {
    return new Written(
        each.stream().flatMap(one -> one.parts.stream()).toList(),
        each.stream().mapToLong(Written::rows).sum(),
        each.stream().flatMap(one -> one.rejects.stream()).toList(),
        each.stream().mapToLong(Written::rejected).sum(),
        each.stream().map(Written::times).reduce(TaskTimes.NONE, TaskTimes::plus));
  }

  Written plus(Written other) {
    return all(List.of(this, other));
  }

  /**
   * Publishes both tables, the rejects first: the output never appears alone.
   *
   * @param counts further fields of the result
   */
  Imported commit(
      BlobTree.Found found,
      Map<String, Long> counts,
      StagedOutput output,
      @Nullable StagedOutput aside) {
    output.commit(
        numbered(parts),
        () -> {
          if (aside != null) {
            aside.commit(
                rejects.isEmpty() ? List.of(Rejects.empty(aside.parts())) : numbered(rejects));
          }
        });
    Map<String, Object> header = new TreeMap<>(counts);
    header.put("skipped", found.skipped());
    header.put(Imported.REJECTED, rejected);
    return new Imported(Blobs.CURVE, header, Map.of(), Map.of("", rows), found.times().plus(times));
  }

  /** Tasks of several stages have written the parts, so their own numbers would collide. */
  private static List<Part> numbered(List<Part> parts) {
    return IntStream.range(0, parts.size())
        .mapToObj(number -> new Part(number, parts.get(number).name()))
        .toList();
  }
}
