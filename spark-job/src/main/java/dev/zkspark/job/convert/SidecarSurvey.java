package dev.zkspark.job.convert;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.formats.sidecars.Sidecar;
import dev.zkspark.formats.sidecars.SidecarFile;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.FileVersion;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.output.PartFiles;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * The first reading of an archive, which keeps no blob. It finds the bad files, so that none leaves
 * some of its rows in the table, and the table's columns, which every part must have.
 *
 * @param blobFiles the sound files that have blobs
 * @param columnFiles the sound files that have data columns
 * @param empty the number of sound files that have neither, as for a block without blobs
 */
record SidecarSurvey(
    List<Batch<Source>> blobFiles,
    List<Batch<Source>> columnFiles,
    Content content,
    long empty,
    Written rejects)
    implements Serializable {
  /** A file as the survey found it, with its path in the archive. */
  record Source(String name, FileVersion version) implements Serializable {}

  /** What one or more files hold. */
  record Content(long blobs, long cells, Set<SidecarField> fields) implements Serializable {
    static final Content NONE = new Content(0, 0, Set.of());

    static Content of(Sidecar sidecar) {
      return sidecar instanceof Sidecar.Column column
          ? new Content(0, column.cells().size(), SidecarField.of(sidecar))
          : new Content(1, 0, SidecarField.of(sidecar));
    }

    Content plus(Content other) {
      Set<SidecarField> both = EnumSet.noneOf(SidecarField.class);
      both.addAll(fields);
      both.addAll(other.fields);
      return new Content(blobs + other.blobs, cells + other.cells, both);
    }
  }

  static SidecarSurvey run(
      Cluster cluster, BlobTree tree, BlobTree.Found found, @Nullable PartFiles aside) {
    List<SidecarSurvey> all =
        found.read(
            cluster,
            "check files",
            "check sidecars",
            (own, files) -> survey(tree, own, aside, files));
    return new SidecarSurvey(
        all.stream().flatMap(each -> each.blobFiles.stream()).toList(),
        all.stream().flatMap(each -> each.columnFiles.stream()).toList(),
        all.stream().map(SidecarSurvey::content).reduce(Content.NONE, Content::plus),
        all.stream().mapToLong(SidecarSurvey::empty).sum(),
        Written.all(all.stream().map(SidecarSurvey::rejects).toList()));
  }

  private static SidecarSurvey survey(
      BlobTree tree,
      List<Batch<String>> batches,
      @Nullable PartFiles aside,
      LongAccumulator progress) {
    TaskClock clock = new TaskClock();
    Content total = Content.NONE;
    long empty = 0;
    try (Rejects rejects = new Rejects(aside);
        Batch.Writer<Source> blobFiles = new Batch.Writer<>(tree.parts());
        Batch.Writer<Source> columnFiles = new Batch.Writer<>(tree.parts())) {
      for (Batch<String> batch : batches) {
        for (String name : batch.read()) {
          try {
            Source source = new Source(name, tree.storage().version(tree.path(name)));
            Content content = read(tree.storage(), source.version());
            if (content.blobs() > 0) {
              blobFiles.add(source);
            }
            if (content.cells() > 0) {
              columnFiles.add(source);
            }
            empty += content.blobs() + content.cells() == 0 ? 1 : 0;
            total = total.plus(content);
          } catch (BadInputException e) {
            rejects.add(name, e.problem());
          }
          progress.add(1);
        }
      }
      clock.didRead();
      Written bad = rejects.finish().plus(new Written(List.of(), 0, List.of(), 0, clock.times()));
      return new SidecarSurvey(blobFiles.finish(), columnFiles.finish(), total, empty, bad);
    }
  }

  private static Content read(Storage storage, FileVersion version) {
    Content content = Content.NONE;
    try (SidecarFile file = new SidecarFile(storage, version)) {
      for (Sidecar next = file.next(); next != null; next = file.next()) {
        content = content.plus(Content.of(next));
      }
    }
    return content;
  }
}
