package dev.zkspark.job.ceremony;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Records;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The file that a contribution makes of another: the same sections, in the order of their ids, with
 * some lists multiplied by secrets. The history comes last, and is added once all else is verified.
 */
final class Rewrite {
  private static final int VERSION = 1;

  private final Container source;
  private final List<ContributionTask.Part> parts = new ArrayList<>();

  /** For each offset at which a section's body starts in the source, where it starts here. */
  private final NavigableMap<Long, Long> offsets = new TreeMap<>();

  private long length;

  /**
   * @param history the id of the last section
   * @param scaled in the new file's order
   */
  Rewrite(Container source, String magic, int history, List<ContributionTask.Scaled> scaled) {
    this.source = source;
    copy(Container.fileHeader(magic, VERSION, history));
    for (int id = 1; id < history; id++) {
      Container.Section section = source.section(id);
      copy(Container.sectionHeader(id, section.length()));
      offsets.put(section.offset(), length);
      long at = section.offset();
      long end = at + section.length();
      for (ContributionTask.Scaled part : scaled) {
        Records list = part.list();
        if (at <= list.offset() && list.end() <= end) {
          copy(source.file().segment(at, list.offset() - at));
          parts.add(part);
          length += list.end() - list.offset();
          at = list.end();
        }
      }
      copy(source.file().segment(at, end - at));
    }
  }

  /** Runs the task that draws the secrets and writes the file. */
  Written write(
      Cluster cluster,
      StagedOutput output,
      Secrets.Recipe recipe,
      byte @Nullable [] challenge,
      OverallProgress.Phase phase) {
    Placement placement = cluster.placement();
    cluster.awaitExecutor();
    ContributionTask task =
        new ContributionTask(
            parts, recipe, challenge, placement, output.parts(), phase.tasks(length).rows());
    ContributionTask.Done done =
        Tasks.collect(
                "multiply by the secrets",
                Tasks.distribute(cluster.spark(), List.of(0)),
                unused -> placement.compute(task::run))
            .get(0);
    Segment.Stored file = done.file();
    return new Written(done, new InputFile(file.storage(), output.pathOf(file), length, null));
  }

  private void copy(Segment bytes) {
    parts.add(new ContributionTask.Copied(bytes));
    length += bytes.length();
  }

  /** The new file, where it is staged. */
  final class Written {
    final ContributionTask.Done done;
    private final InputFile file;

    private Written(ContributionTask.Done done, InputFile file) {
      this.done = done;
      this.file = file;
    }

    /** What has become of a list of the source. */
    Records moved(Records list) {
      long offset = moved(list.offset());
      return new Records(file, list.name(), offset, list.count(), list.encoding(), list.finite());
    }

    /** What has become of a section's body. */
    Segment section(int id) {
      Container.Section section = source.section(id);
      return file.segment(moved(section.offset()), section.length());
    }

    private long moved(long offset) {
      Map.Entry<Long, Long> section = offsets.floorEntry(offset);
      return offset - section.getKey() + section.getValue();
    }
  }
}
