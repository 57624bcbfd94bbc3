package dev.zkspark.storage.commit;

import dev.zkspark.storage.StorageErrors;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.slf4j.LoggerFactory;

/** Hadoop's operations, made to throw where they would return false. */
public final class FileSteps {
  private FileSteps() {}

  static void rename(FileSystem files, Path from, Path to) throws IOException {
    if (!files.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  /** Makes a folder and any missing parents. */
  public static void makeFolder(FileSystem files, Path folder) throws IOException {
    if (!files.mkdirs(folder)) {
      throw new IOException("cannot make the folder " + folder);
    }
  }

  /** Makes or replaces a small file, and any folders above it. */
  public static void write(FileSystem files, Path file, String text) throws IOException {
    try (OutputStream out = files.create(file, true)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }

  /** Deletes a path. A missing path is no error. */
  static void delete(FileSystem files, Path path, boolean recursive) throws IOException {
    if (!files.delete(path, recursive) && files.exists(path)) {
      throw new IOException("cannot delete " + path);
    }
  }

  /** Deletes a tree, and only warns on failure: leftovers must not change how the job ends. */
  public static void discard(FileSystem files, Path path) {
    // A job may be ending because of an interrupt, under which HDFS would refuse the call.
    boolean interrupted = Thread.interrupted();
    try {
      delete(files, path, true);
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(FileSteps.class)
          .warn("Cannot delete {}: {}", path, StorageErrors.describe(e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Removes a folder unless something is in it. */
  static void discardIfEmpty(FileSystem files, Path folder) {
    try {
      files.delete(folder, false);
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(FileSteps.class).debug("Keeping {}", folder, e);
    }
  }

  static boolean isFolder(FileSystem files, Path path) throws IOException {
    try {
      return files.getFileStatus(path).isDirectory();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  /** Resolves a relative path. Hadoop's constructor would read a colon as ending a scheme. */
  static Path child(Path folder, String relative) {
    return relative.isEmpty() ? folder : new Path(folder, new Path(null, null, relative));
  }
}
