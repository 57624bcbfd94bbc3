package dev.zkspark.storage;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Site;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.util.VersionInfo;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/** Resolves a user's path or URI to a file system and a qualified path, on the driver. */
public final class Locations {
  /** The prefix that marks an input as a catalog table's name rather than a path. */
  public static final String CATALOG_PREFIX = "table:";

  private Locations() {}

  /** An operation that reads from a file system at a qualified path. */
  public interface Lookup<T> {
    T apply(FileSystem fileSystem, Path qualified) throws IOException;
  }

  /** Runs {@code lookup} on the input at a Hadoop URI. A store's refusal becomes bad input. */
  public static <T> T lookUp(JavaSparkContext spark, String uri, Lookup<T> lookup) {
    try {
      Path given = parse(uri);
      FileSystem fileSystem = fileSystem(spark.hadoopConfiguration(), given);
      Path qualified = fileSystem.makeQualified(given);
      if (isStream(qualified)) {
        throw new BadInputException(
            BadInput.inFile(uri, "it is a pipe or a device, which tasks cannot read in parts")
                .withHint("save it as a file first"));
      }
      try {
        return lookup.apply(fileSystem, qualified);
      } catch (FileNotFoundException e) {
        throw fileSystem.exists(qualified) ? changing(uri) : missing(uri, qualified);
      }
    } catch (IOException e) {
      throw StorageErrors.isRefusal(e) ? unreadable(uri, e) : new UncheckedIOException(e);
    } catch (IllegalArgumentException e) {
      throw unreadable(uri, e);
    }
  }

  /** The error for an input that the driver cannot find. */
  private static BadInputException missing(String uri, Path qualified) {
    String cause = "%s does not exist for the driver, on %s";
    return new BadInputException(
        BadInput.inFile(uri, cause.formatted(Storage.name(qualified), Site.hostName())));
  }

  /** The error for an input whose files changed while they were being listed. */
  static BadInputException changing(String uri) {
    return new BadInputException(
        BadInput.inFile(uri, "its files are changing")
            .withHint("wait for whatever is writing them"));
  }

  private static RuntimeException unreadable(String uri, Exception refusal) {
    return new BadInputException(
        BadInput.inFile(uri, "the path cannot be read: " + StorageErrors.describe(refusal)));
  }

  /** Parses a path or URI. A malformed one throws {@link IllegalArgumentException}, for users. */
  public static Path parse(String uri) {
    if (uri.startsWith(CATALOG_PREFIX)) {
      throw new IllegalArgumentException("a path is needed here, and no table of a catalog");
    }
    if (uri.matches("[^/]*:(?!/).*")) {
      throw new IllegalArgumentException("a name with a colon needs ./ before it");
    }
    return new Path(uri);
  }

  /** The file system of {@code path}, which for local files is {@link LocalFiles}. */
  public static FileSystem fileSystem(Configuration hadoop, Path path) throws IOException {
    try {
      FileSystem files = path.getFileSystem(hadoop);
      if (!Storage.isLocal(files.makeQualified(path))) {
        return files;
      }
      FileSystem local = new LocalFiles();
      local.setWorkingDirectory(files.getWorkingDirectory());
      return local;
    } catch (UnsupportedFileSystemException e) {
      throw notInstalled(path);
    } catch (RuntimeException | NoClassDefFoundError e) {
      if (ExceptionUtils.indexOfType(e, ClassNotFoundException.class) >= 0) {
        throw notInstalled(path);
      }
      throw e;
    }
  }

  private static IOException notInstalled(Path path) {
    String scheme = String.valueOf(path.toUri().getScheme());
    String s3 = "--packages org.apache.hadoop:hadoop-aws:" + VersionInfo.getVersion();
    return new UnsupportedFileSystemException(
        switch (scheme) {
          case "s3", "s3n" -> "Hadoop reaches S3 as s3a://, not " + scheme + "://";
          case "s3a" -> "its file system is not installed; add it with " + s3;
          default -> "no file system for " + scheme + ":// is installed; add one with --packages";
        });
  }

  /**
   * Whether the path is in a store like S3, which lists a whole tree at once and renames by
   * copying. Hadoop has no capability for that, but only such stores can abort a stream.
   */
  public static boolean isObjectStore(FileSystem files, Path qualified) throws IOException {
    return files.hasPathCapability(qualified, CommonPathCapabilities.ABORTABLE_STREAM);
  }

  /** Whether the path is a pipe, a socket or a device, which Hadoop takes for an empty file. */
  public static boolean isStream(Path qualified) {
    if (!Storage.isLocal(qualified)) {
      return false;
    }
    java.nio.file.Path path = LocalFiles.toJava(qualified);
    return Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
  }

  /** Where a job keeps data that it needs only while it runs, unless the user names a folder. */
  public static Path defaultScratch(SparkContext spark, Consumer<String> warnings)
      throws IOException {
    FileSystem shared = FileSystem.get(spark.hadoopConfiguration());
    if (!(shared instanceof LocalFileSystem)) {
      return shared.getHomeDirectory();
    }
    String temporary = System.getProperty("java.io.tmpdir");
    if (!spark.master().startsWith("local")) {
      warnings.accept(
          "using " + temporary + "; executors on other hosts need a shared folder as --scratch");
    }
    return new Path(Paths.get(temporary).toUri());
  }
}
