package dev.zkspark.table.files;

import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.parquet.FileInput;
import dev.zkspark.table.parquet.UnreadableException;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * Opens the files of one file system, on the driver or an executor. Local files bypass Hadoop,
 * whose streams cannot fill direct memory and whose configuration is slow to ship.
 *
 * @param hadoop null for local files
 */
public record Storage(@Nullable Broadcast<SerializableConfiguration> hadoop)
    implements Serializable {
  public static final Storage LOCAL = new Storage(null);

  public static Storage of(JavaSparkContext spark, Path qualified) {
    return isLocal(qualified)
        ? LOCAL
        : new Storage(spark.broadcast(new SerializableConfiguration(spark.hadoopConfiguration())));
  }

  /**
   * The file system of {@code path}, without the checksum files that Hadoop adds to a local one.
   */
  public static FileSystem fileSystem(JavaSparkContext spark, Path path) throws IOException {
    try {
      FileSystem files = path.getFileSystem(spark.hadoopConfiguration());
      return files instanceof LocalFileSystem local ? local.getRaw() : files;
    } catch (RuntimeException e) {
      if (e.getCause() instanceof ClassNotFoundException) {
        throw new UnsupportedFileSystemException(
            "its file system is not installed; add it with --packages (hadoop-aws, for s3a)");
      }
      throw e;
    }
  }

  /** A question to a file system about a qualified path. */
  public interface Lookup<T> {
    T apply(FileSystem fileSystem, Path qualified) throws IOException;
  }

  /** Asks about the input at a Hadoop URI. One that is missing or malformed is bad input. */
  public static <T> T lookUp(JavaSparkContext spark, String uri, Lookup<T> lookup) {
    try {
      Path given = parse(uri);
      FileSystem fileSystem = fileSystem(spark, given);
      Path qualified = fileSystem.makeQualified(given);
      if (isStream(qualified)) {
        throw new BadInputException(
            BadInput.inFile(uri, "it is a pipe or a device, which tasks cannot read in parts")
                .withHint("save it as a file first"));
      }
      return lookup.apply(fileSystem, qualified);
    } catch (IllegalArgumentException
        | UnsupportedFileSystemException
        | FileNotFoundException
        | AccessDeniedException e) {
      throw new BadInputException(
          BadInput.inFile(uri, "the path cannot be read: " + e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Throws {@link IllegalArgumentException}, in users' words, if it is malformed. */
  public static Path parse(String uri) {
    if (uri.matches("[^/]*:(?!/).*")) {
      throw new IllegalArgumentException("a name with a colon needs ./ before it");
    }
    return new Path(uri);
  }

  /** Hadoop takes these for empty files. */
  private static boolean isStream(Path qualified) throws IOException {
    return isLocal(qualified)
        && Files.exists(Paths.get(name(qualified)))
        && Files.readAttributes(Paths.get(name(qualified)), BasicFileAttributes.class).isOther();
  }

  /** How this class, and messages, name a file: by its plain path if it is local. */
  public static String name(Path qualified) {
    return isLocal(qualified) ? qualified.toUri().getPath() : qualified.toString();
  }

  public static boolean isLocal(Path qualified) {
    return "file".equals(qualified.toUri().getScheme());
  }

  public FileInput open(String file) {
    try {
      if (hadoop == null) {
        FileChannel channel = FileChannel.open(Paths.get(file));
        return new Opened(channel::read, channel);
      }
      Path path = new Path(file);
      FSDataInputStream stream = path.getFileSystem(hadoop.value().value()).open(path);
      ReadableByteChannel channel = Channels.newChannel(stream);
      // On object stores a positional read is a request of its own, but a seek to here is free.
      return new Opened(
          (target, position) -> {
            stream.seek(position);
            return channel.read(target);
          },
          channel);
    } catch (NoSuchFileException | FileNotFoundException | AccessDeniedException e) {
      throw new UnreadableException("the file is missing or may not be read on this machine");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public OutputStream create(String file) {
    try {
      if (hadoop == null) {
        return Files.newOutputStream(Paths.get(file));
      }
      Path path = new Path(file);
      return path.getFileSystem(hadoop.value().value()).create(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #create}. A local file takes direct buffers without a copy. */
  public WritableByteChannel createChannel(String file) {
    if (hadoop != null) {
      return Channels.newChannel(create(file));
    }
    try {
      return FileChannel.open(
          Paths.get(file),
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Reader {
    int read(ByteBuffer target, long position) throws IOException;
  }

  private record Opened(Reader reader, Closeable handle) implements FileInput {
    @Override
    public int read(ByteBuffer target, long position) throws IOException {
      return reader.read(target, position);
    }

    @Override
    public void close() {
      try {
        handle.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
