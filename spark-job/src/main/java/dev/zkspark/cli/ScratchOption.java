package dev.zkspark.cli;

import dev.zkspark.storage.Locations;
import dev.zkspark.storage.commit.FileSteps;
import dev.zkspark.storage.commit.Target;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command keeps data that it needs only while it runs. */
final class ScratchOption {
  @Option(
      names = "--scratch",
      paramLabel = "FOLDER",
      description =
          "Where to keep data meanwhile. Default: the temporary folder, or your home folder"
              + " if Hadoop's default file system is a shared one.")
  private @Nullable String parent;

  /** A folder with a name of its own. Closing removes it, as does an interrupted JVM's exit. */
  record Folder(FileSystem fileSystem, Path path) implements AutoCloseable {
    String table() {
      return new Path(path, "table").toString();
    }

    @Override
    public void close() throws IOException {
      fileSystem.delete(path, true);
    }
  }

  /** The folder that the option names, if it is given. */
  Optional<String> parent() {
    return Optional.ofNullable(parent);
  }

  Folder create(SparkContext spark, Consumer<String> warnings) throws IOException {
    String home = parent == null ? Locations.defaultScratch(spark, warnings).toString() : parent;
    try {
      Path path = new Path(Locations.parse(home), "zkspark-" + UUID.randomUUID());
      FileSystem fileSystem = Locations.fileSystem(spark.hadoopConfiguration(), path);
      FileSteps.makeFolder(fileSystem, path);
      // Only the file systems that Hadoop has handed out delete at exit.
      path.getFileSystem(spark.hadoopConfiguration()).deleteOnExit(path);
      return new Folder(fileSystem, path);
    } catch (IOException | IllegalArgumentException e) {
      throw Target.unwritable("--scratch", home, e);
    }
  }
}
