package dev.zkspark.job.prepare;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.storage.FileVersion;
import dev.zkspark.storage.Locations;
import java.util.Objects;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.api.java.JavaSparkContext;

/** An input file whose content must not change during a run, which may take days. */
final class WatchedInput {
  private final Cluster cluster;
  private final Function<InputFile, String> digestOf;
  private final String digest;
  private final InputFile file;
  private InputFile lastSeen;

  /** {@code digestOf} hashes as much of a version of the file as the run depends on. */
  WatchedInput(Cluster cluster, InputFile file, Function<InputFile, String> digestOf) {
    this.digestOf = digestOf;
    this.cluster = cluster;
    this.file = file;
    this.digest = digestOf.apply(file);
    this.lastSeen = file;
    requireUnchanged();
  }

  /** Finds the file, and lets tasks read it even after its modification time or etag changes. */
  static InputFile find(JavaSparkContext spark, String uri) {
    InputFile file = InputFile.at(spark, uri);
    return new InputFile(
        file.storage().acceptingCopies(spark), file.path(), file.length(), file.version());
  }

  String digest() {
    return digest;
  }

  /** Refuses changed content. Hashes the file again only if its version has changed. */
  void requireUnchanged() {
    FileStatus now =
        Locations.lookUp(cluster.spark(), file.path().toString(), FileSystem::getFileStatus);
    if (!FileVersion.of(now).matches(trusted())) {
      InputFile touched = InputFile.of(cluster.spark(), now);
      if (touched.length() != file.length() || !digestOf.apply(touched).equals(digest)) {
        throw touched.refusal("the file changed while it was being read");
      }
      touched.storage().confirmCopies();
      lastSeen = touched;
    }
    file.storage().confirmCopies(planned -> trusted());
  }

  private FileVersion trusted() {
    return Objects.requireNonNull(lastSeen.version());
  }
}
