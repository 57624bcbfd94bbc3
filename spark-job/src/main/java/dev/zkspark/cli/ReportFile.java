package dev.zkspark.cli;

import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.Glob;
import dev.zkspark.storage.LocalFiles;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.StorageErrors;
import dev.zkspark.storage.commit.FileSteps;
import dev.zkspark.storage.commit.Overlaps;
import dev.zkspark.storage.commit.Overlaps.Input;
import dev.zkspark.storage.commit.Target;
import dev.zkspark.table.frame.FrameLocations;
import dev.zkspark.table.frame.Frames;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;

/** The file that {@code --report} names. */
record ReportFile(Target target) {
  private static final String OPTION = "--report";

  /**
   * Refuses, before the job starts, a path that cannot be written or would damage a table.
   *
   * @param paths what the job reads or writes, as the user named them
   */
  static ReportFile at(String uri, SparkContext spark, List<String> paths) {
    try {
      Target target = Target.of(spark.hadoopConfiguration(), OPTION, uri, true);
      if (!Locations.isStream(target.path())) {
        target.requireFile();
        requireHarmless(target, spark, paths);
      }
      return new ReportFile(target);
    } catch (IOException | IllegalArgumentException e) {
      throw Target.unwritable(OPTION, uri, e);
    }
  }

  /** If this fails, the message holds the result, which may have taken hours. */
  void write(String json) throws IOException {
    try {
      if (isHardLink()) {
        target.files().delete(target.path(), false);
      }
      FileSteps.write(target.files(), target.path(), json + "\n");
    } catch (IOException e) {
      throw new IOException(
          "could not write %s to %s: %s".formatted(json, target.name(), StorageErrors.describe(e)),
          e);
    }
  }

  /** Writing into one would change the file under its other names, which may be a table's. */
  private boolean isHardLink() throws IOException {
    java.nio.file.Path file = LocalFiles.toJava(target.path());
    return Storage.isLocal(target.path())
        && Files.isRegularFile(file)
        && (Integer) Files.getAttribute(file, "unix:nlink") > 1;
  }

  private static void requireHarmless(Target target, SparkContext spark, List<String> paths)
      throws IOException {
    if (target.path().getName().endsWith(".parquet")) {
      throw target.refusal("is named as a table's file, but the report is JSON");
    }
    List<Input> inputs = new ArrayList<>();
    for (String table : paths) {
      inputs.add(new Input("the table", table, locations(target, spark, table)));
    }
    new Overlaps(spark.hadoopConfiguration(), target).requireApart(inputs);
  }

  /**
   * A table's files and folders. The report's own path is one if the table's glob would match it.
   */
  private static List<Path> locations(Target report, SparkContext spark, String table) {
    try {
      if (table.startsWith(Locations.CATALOG_PREFIX)) {
        String name = table.substring(Locations.CATALOG_PREFIX.length());
        return FrameLocations.of(Frames.named(Frames.session(spark), name));
      }
      Path parsed = Locations.parse(table);
      FileSystem files = Locations.fileSystem(spark.hadoopConfiguration(), parsed);
      Path path = files.makeQualified(parsed);
      List<Path> roots = new ArrayList<>();
      Glob glob = Glob.of(files, path);
      List<FileStatus> matches = glob.base().equals(path) ? List.of() : glob.matches(files);
      matches.forEach(match -> roots.add(match.getPath()));
      // What matches nothing may be the name of an output.
      if (matches.isEmpty()) {
        roots.add(path);
      }
      if (!glob.base().equals(path) && wouldRead(glob, files, report)) {
        roots.add(report.path());
      }
      List<Path> all = new ArrayList<>(roots);
      for (Path root : roots) {
        all.addAll(LocalFiles.linksBelow(root));
      }
      return all;
    } catch (IOException | IllegalArgumentException | BadInputException e) {
      // The job will say what is wrong with the table, and will then write no report.
      return List.of();
    }
  }

  private static boolean wouldRead(Glob glob, FileSystem files, Target report) throws IOException {
    String base = LocalFiles.withoutLinks(glob.base()).toUri().getPath();
    boolean sameKind = files.getUri().getScheme().equals(report.files().getUri().getScheme());
    for (Path above = report.path().getParent(); above != null; above = above.getParent()) {
      if (sameKind && above.toUri().getPath().equals(base) && isSameStore(glob.base(), above)) {
        return glob.wouldRead(Glob.relative(report.path(), above));
      }
    }
    return false;
  }

  /**
   * Whether two paths may be in one store. Buckets are told apart by name. A path with a port names
   * a host, which may have several names.
   */
  private static boolean isSameStore(Path one, Path other) {
    return one.toUri().getPort() >= 0
        || other.toUri().getPort() >= 0
        || Objects.equals(one.toUri().getAuthority(), other.toUri().getAuthority());
  }
}
