package dev.zkspark.job.convert;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.Folders;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.output.PartFiles;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files of an archive. Tasks do the listing, and write the names as {@link Batch}es.
 *
 * @param root without a final slash
 * @param single the name of the one file to read, in the root, or null for all below it
 * @param parts the output's part files
 */
record BlobTree(Storage storage, String root, @Nullable String single, PartFiles parts)
    implements Serializable {
  /** Once a level has this many folders, each task searches its folders to their full depth. */
  private static final int ENOUGH_FOLDERS = 256;

  /** Bounds what a retry repeats. For files of one blob, it is 512 MiB. */
  private static final int MOST_TASK_FILES = 4096;

  /** Tells by a file's path whether to read it. */
  interface Filter extends Predicate<String>, Serializable {}

  /** What a task makes of its files. It counts each one that it has finished. */
  interface Reading<R> extends BiFunction<List<Batch<String>>, LongAccumulator, R>, Serializable {}

  /**
   * What a search has found.
   *
   * @param batches the files' paths, relative to the root
   * @param folders the folders still to be searched, each ending in a slash
   * @param skipped the number of files that the filter refused
   */
  record Found(
      List<Batch<String>> batches, List<String> folders, long files, long skipped, TaskTimes times)
      implements Serializable {
    static Found all(List<Found> results) {
      return new Found(
          results.stream().flatMap(found -> found.batches().stream()).toList(),
          results.stream().flatMap(found -> found.folders().stream()).toList(),
          results.stream().mapToLong(Found::files).sum(),
          results.stream().mapToLong(Found::skipped).sum(),
          results.stream().map(Found::times).reduce(TaskTimes.NONE, TaskTimes::plus));
    }

    /** Shares the files among tasks, and shows their progress as {@code work}. */
    <R extends Serializable> List<R> read(
        Cluster cluster, String work, String stage, Reading<R> reading) {
      int tasks = Math.max(cluster.slots(), (int) (files / MOST_TASK_FILES) + 1);
      try (Progress progress = cluster.progress(work, files)) {
        LongAccumulator done = progress.rows();
        return Tasks.collect(
            stage,
            Tasks.distribute(cluster.spark(), Batch.split(batches, tasks)),
            own -> reading.apply(own.next(), done));
      }
    }
  }

  /** The tree of a folder, or of a single file. */
  static BlobTree of(Cluster cluster, FileStatus input, PartFiles parts) {
    Path path = input.getPath();
    String root = Storage.name(input.isDirectory() ? path : path.getParent());
    return new BlobTree(
        Storage.of(cluster.spark(), path),
        StringUtils.stripEnd(root, "/"),
        input.isDirectory() ? null : path.getName(),
        parts);
  }

  /** The full name of a file that a search has found. */
  String path(String name) {
    return root + "/" + name;
  }

  /**
   * Runs a Spark job for each level, until there are enough folders to keep all slots busy. A
   * single file is taken whatever its name.
   *
   * @param kind what the wanted files are, for the error if there is none
   */
  Found search(Cluster cluster, Filter wanted, String kind) {
    if (single != null) {
      try (Search search = new Search(false, name -> true)) {
        search.add(single);
        return search.finish();
      }
    }
    List<Found> levels = new ArrayList<>();
    List<String> folders = List.of("");
    while (!folders.isEmpty()) {
      boolean deep = folders.size() >= ENOUGH_FOLDERS;
      Found level =
          Found.all(
              Tasks.collect(
                  "find blobs",
                  Tasks.distribute(cluster.spark(), Batch.split(folders, cluster.slots())),
                  own -> search(own.next(), deep, wanted)));
      levels.add(level);
      folders = level.folders();
    }
    Found found = Found.all(levels);
    if (found.files() == 0) {
      throw new BadInputException(
          BadInput.inFile(root.isEmpty() ? "/" : root, "there is no " + kind + " here"));
    }
    return found;
  }

  private Found search(List<String> folders, boolean deep, Filter wanted) {
    try (Search search = new Search(deep, wanted)) {
      folders.forEach(search::addFolder);
      return search.finish();
    }
  }

  private final class Search implements AutoCloseable {
    private final boolean deep;
    private final Filter wanted;
    private final TaskClock clock = new TaskClock();
    private final Batch.Writer<String> names = new Batch.Writer<>(parts);
    private final List<String> folders = new ArrayList<>();
    private long files;
    private long skipped;

    Search(boolean deep, Filter wanted) {
      this.deep = deep;
      this.wanted = wanted;
    }

    void addFolder(String folder) {
      Tasks.stopIfCancelled();
      new Folders(storage, root).list(folder, name -> add(folder + name));
    }

    void add(String name) {
      if (!name.endsWith("/")) {
        addFile(name);
      } else if (deep) {
        addFolder(name);
      } else {
        folders.add(name);
      }
    }

    private void addFile(String name) {
      if (wanted.test(name)) {
        files++;
        names.add(name);
      } else {
        skipped++;
      }
    }

    Found finish() {
      List<Batch<String>> batches = names.finish();
      clock.didRead();
      return new Found(batches, folders, files, skipped, clock.times());
    }

    @Override
    public void close() {
      names.close();
    }
  }
}
