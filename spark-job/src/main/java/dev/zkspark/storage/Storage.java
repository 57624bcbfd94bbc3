package dev.zkspark.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Site;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Opens the files of one file system, on the driver or an executor. Local files bypass Hadoop,
 * whose streams cannot fill direct memory and whose configuration is slow to ship.
 */
public final class Storage implements Serializable {
  public static final Storage LOCAL = new Storage(null, null);

  private static final long serialVersionUID = 1L;

  /** Null for local files. */
  private final @Nullable Broadcast<SerializableConfiguration> hadoop;

  /** Null if nothing but the planned version of a file may be read. */
  private final @Nullable Copies copies;

  private Storage(@Nullable Broadcast<SerializableConfiguration> hadoop, @Nullable Copies copies) {
    this.hadoop = hadoop;
    this.copies = copies;
  }

  /** Storage for files that all machines share. */
  public static Storage of(JavaSparkContext spark, Path qualified) {
    return isLocal(qualified)
        ? LOCAL
        : new Storage(
            spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())), null);
  }

  /** Storage for an input. If the path is local, each machine may have its own copy. */
  public static Storage ofInput(JavaSparkContext spark, Path qualified) {
    Storage shared = of(spark, qualified);
    return isLocal(qualified) && !spark.isLocal() ? shared.acceptingCopies(spark) : shared;
  }

  /**
   * A storage whose tasks may read copies of planned files, for {@link #confirmCopies} to check.
   */
  public Storage acceptingCopies(JavaSparkContext spark) {
    return new Storage(hadoop, new Copies(spark.sc()));
  }

  /** Refuses, on the driver, if a task has read a copy that differs from the planned file. */
  public void confirmCopies() {
    confirmCopies(UnaryOperator.identity());
  }

  /** Checks copies where {@code original} gives a later version with a planned file's content. */
  public void confirmCopies(UnaryOperator<FileVersion> original) {
    if (copies != null) {
      copies.confirm(new Storage(hadoop, null), original);
    }
  }

  /** A file's name for this class and for messages: a plain path if local, otherwise the URI. */
  public static String name(Path qualified) {
    return isLocal(qualified) ? qualified.toUri().getPath() : qualified.toString();
  }

  public static boolean isLocal(Path qualified) {
    return "file".equals(qualified.toUri().getScheme());
  }

  /** The file system of {@code file}, a name from {@link #name}. */
  public FileSystem fileSystem(String file) throws IOException {
    return hadoop == null ? new LocalFiles() : new Path(file).getFileSystem(hadoop.value().value());
  }

  boolean isLocal() {
    return hadoop == null;
  }

  /**
   * Opens a file without checking its version.
   *
   * @throws BadInputException if it is missing or may not be read
   */
  public FileInput open(String file) {
    try {
      return open(file, null, () -> {});
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /**
   * Opens one version of a file. Closing checks the version again: trust the bytes only then.
   *
   * @throws BadInputException if the file is missing, may not be read, or has changed
   */
  public FileInput open(FileVersion file) {
    try {
      return open(file.name(), require(file), () -> require(file));
    } catch (IOException e) {
      throw failure(file.name(), e);
    }
  }

  /** Opens this version of the file, or any if it is null. */
  public FileInput open(String file, @Nullable FileVersion version) {
    return version == null ? open(file) : open(version);
  }

  private FileInput open(String file, @Nullable FileStatus status, Runnable check)
      throws IOException {
    if (hadoop == null) {
      FileChannel channel = FileChannel.open(Paths.get(file));
      return new Opened(channel::read, channel, check);
    }
    FileSystem files = fileSystem(file);
    // Given the status, an object store saves a request.
    FSDataInputStream stream =
        status == null
            ? files.open(new Path(file))
            : FutureIO.awaitFuture(files.openFile(status.getPath()).withFileStatus(status).build());
    ReadableByteChannel channel = Channels.newChannel(stream);
    // On object stores a positional read is a request of its own, but a seek to here is free.
    return new Opened(
        (target, position) -> {
          stream.seek(position);
          return channel.read(target);
        },
        channel,
        check);
  }

  /**
   * The file as it is now.
   *
   * @throws BadInputException if it is missing or may not be read
   */
  public FileVersion version(String file) {
    try {
      return FileVersion.of(status(file));
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private FileStatus status(String file) throws IOException {
    return hadoop == null
        ? LocalFiles.status(Paths.get(file))
        : fileSystem(file).getFileStatus(new Path(file));
  }

  private FileStatus require(FileVersion planned) {
    String file = planned.name();
    try {
      FileStatus status = status(file);
      FileVersion found = FileVersion.of(status);
      if (!found.matches(planned)) {
        if (copies == null || found.length() != planned.length()) {
          throw planned.notOn(Site.hostName());
        }
        copies.report(new Storage(hadoop, null), planned, found);
      }
      return status;
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Turns a failed read into bad input if a retry would not help, else into an I/O error. */
  static RuntimeException failure(String path, IOException failure) {
    if (!StorageErrors.isRefusal(failure)) {
      return new UncheckedIOException(failure);
    }
    String cause =
        StorageErrors.isMissing(failure)
            ? "it is missing on %s: it has been removed, or that machine does not share the path"
                .formatted(Site.hostName())
            : "it cannot be read on %s: %s"
                .formatted(Site.hostName(), StorageErrors.describe(failure));
    return new BadInputException(BadInput.inFile(path, cause));
  }

  public OutputStream create(String file) {
    return Failable.get(
        () ->
            hadoop == null
                ? Files.newOutputStream(Paths.get(file))
                : fileSystem(file).create(new Path(file)));
  }

  /** As {@link #create}. A local file takes direct buffers without a copy. */
  public WritableByteChannel createChannel(String file) {
    return hadoop == null
        ? Failable.get(() -> FileChannel.open(Paths.get(file), CREATE, TRUNCATE_EXISTING, WRITE))
        : Channels.newChannel(create(file));
  }

  private interface PositionalRead {
    int read(ByteBuffer target, long position) throws IOException;
  }

  /** An open file. {@code check} throws if the file is no longer the planned version. */
  private record Opened(PositionalRead reader, Closeable handle, Runnable check)
      implements FileInput {
    @Override
    public int read(ByteBuffer target, long position) throws IOException {
      try {
        return reader.read(target, position);
      } catch (IOException e) {
        check.run();
        throw e;
      }
    }

    @Override
    public void close() {
      Failable.run(handle::close);
      check.run();
    }
  }
}
