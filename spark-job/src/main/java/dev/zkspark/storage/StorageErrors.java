package dev.zkspark.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.security.AccessControlException;

/** Sorts storage errors into refusals, which the user must fix, and failures, which may pass. */
public final class StorageErrors {
  private StorageErrors() {}

  /** Whether trying again would not help. */
  public static boolean isRefusal(Exception failure) {
    return isMissing(failure)
        || isDenied(failure)
        || isUnknownBucket(failure)
        || failure instanceof FileSystemException
        || failure instanceof ParentNotDirectoryException
        || failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException
        || failure instanceof UnsupportedFileSystemException
        || failure instanceof IllegalArgumentException;
  }

  /** Whether the error says that a path does not exist. */
  public static boolean isMissing(Exception failure) {
    return failure instanceof FileNotFoundException || failure instanceof NoSuchFileException;
  }

  static boolean isDenied(Exception failure) {
    return failure instanceof AccessDeniedException || failure instanceof AccessControlException;
  }

  /** The error in one line. Hadoop's messages may hold a stack trace, and Java's only a path. */
  public static String describe(Exception failure) {
    String line =
        Objects.requireNonNullElse(failure.getMessage(), "").lines().findFirst().orElse("");
    if (isUnknownBucket(failure)) {
      return "there is no such bucket";
    }
    if (failure.getCause() instanceof UnknownHostException host) {
      return "there is no such host: " + host.getMessage();
    }
    if (isMissing(failure)) {
      return "it does not exist";
    }
    if (isDenied(failure)) {
      return "permission denied (" + line + ")";
    }
    boolean belowFile =
        failure instanceof ParentNotDirectoryException
            || failure instanceof FileAlreadyExistsException
            || failure instanceof org.apache.hadoop.fs.FileAlreadyExistsException;
    if (belowFile) {
      return "a file stands where a folder is needed (" + line + ")";
    }
    return line.isEmpty() ? failure.toString() : line;
  }

  /** Compares the class's name, since hadoop-aws is present only if the user has added it. */
  private static boolean isUnknownBucket(Exception failure) {
    return failure.getClass().getSimpleName().equals("UnknownStoreException");
  }

  /** Work on files that gives no result. */
  public interface Io {
    void run() throws IOException;
  }

  /**
   * Runs {@code action}, and wraps only its IOException. Commons Lang's Failable would also wrap
   * the checked exceptions that Spark throws undeclared, and so hide their messages.
   */
  public static void unchecked(Io io) {
    try {
      io.run();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
