package dev.zkspark.table.output;

import dev.zkspark.table.OutputRefusedException;
import dev.zkspark.table.files.Storage;
import dev.zkspark.table.scan.ParquetTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.slf4j.LoggerFactory;

/**
 * A table being written, which appears whole or not at all. Tasks write {@link Part}s through
 * {@link #parts}; the driver then commits them. Closing discards whatever was not committed.
 */
public final class Output implements AutoCloseable {
  private final FileSystem fileSystem;
  private final Storage storage;
  private final Path target;
  private final boolean overwrite;

  /** Beside the target, so that a rename moves the table there; hidden, so that readers skip it. */
  private final Path staging;

  private Output(FileSystem fileSystem, Storage storage, Path target, boolean overwrite) {
    this.fileSystem = fileSystem;
    this.storage = storage;
    this.target = target;
    this.overwrite = overwrite;
    this.staging = new Path(target.getParent(), ".zkspark-" + UUID.randomUUID());
  }

  /**
   * Checks that {@code path} may be written, and makes a hidden folder beside it for the parts.
   *
   * @throws OutputRefusedException if it exists and {@code overwrite} is false, or if it is, holds
   *     or lies inside one of {@code inputs}
   */
  public static Output prepare(
      JavaSparkContext spark, String path, boolean overwrite, List<ParquetTable> inputs) {
    try {
      FileSystem fileSystem = Storage.fileSystem(spark, new Path(path));
      Path given = fileSystem.makeQualified(new Path(path));
      Path target = withoutLinks(given);
      if (target.isRoot()) {
        throw new OutputRefusedException("--out " + path + " is the root of a file system");
      }
      for (ParquetTable input : inputs) {
        requireApart(given, target, input);
      }
      Output output = new Output(fileSystem, Storage.of(spark, target), target, overwrite);
      output.mustReplace();
      if (!fileSystem.mkdirs(output.stagedTable())) {
        throw new IOException("no folder can be made there");
      }
      return output;
    } catch (IOException | IllegalArgumentException e) {
      throw new OutputRefusedException("--out " + path + " cannot be written: " + e.getMessage());
    }
  }

  private static void requireApart(Path given, Path target, ParquetTable input) throws IOException {
    for (Path location : input.locations()) {
      Path real = withoutLinks(location);
      boolean holds = isWithin(real, target) || isWithin(location, given);
      if (holds || isWithin(target, real) || isWithin(given, location)) {
        String relation = holds ? "is or holds" : "lies inside";
        throw new OutputRefusedException(
            "--out %s %s the input %s; write somewhere else"
                .formatted(Storage.name(given), relation, input.path()));
      }
    }
  }

  private static boolean isWithin(Path inner, Path outer) {
    return inner.equals(outer) || (!inner.isRoot() && isWithin(inner.getParent(), outer));
  }

  /** Follows a local path's symbolic links, as far as the path exists. */
  private static Path withoutLinks(Path qualified) throws IOException {
    if (!Storage.isLocal(qualified)) {
      return qualified;
    }
    java.nio.file.Path whole = Paths.get(Storage.name(qualified));
    java.nio.file.Path existing = whole;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    return new Path(
        "file", null, existing.toRealPath().resolve(existing.relativize(whole)).toString());
  }

  /** Whether there is something to replace; throws if there is and that is not allowed. */
  private boolean mustReplace() throws IOException {
    boolean exists = fileSystem.exists(target);
    if (exists && !overwrite) {
      throw new OutputRefusedException(
          "--out " + Storage.name(target) + " exists; use --overwrite to replace it");
    }
    return exists;
  }

  private Path stagedTable() {
    return new Path(staging, "table");
  }

  /** What tasks write through. The driver may use it too. */
  public PartFiles parts() {
    return new PartFiles(storage, Storage.name(staging));
  }

  /** Makes exactly these parts the table. There is at least one, if only to hold the schema. */
  public void commit(List<Part> finished) {
    try {
      for (Part part : finished) {
        String name = String.format(Locale.ROOT, "part-%05d.parquet", part.number());
        rename(new Path(staging, part.name()), new Path(stagedTable(), name));
      }
      if (mustReplace()) {
        replace();
      } else {
        publish();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The old table waits outside the staging folder, so that no failure here can delete it. */
  private void replace() throws IOException {
    Path old = staging.suffix("-old");
    rename(target, old);
    try {
      publish();
    } catch (IOException | UncheckedIOException e) {
      rename(old, target);
      throw e;
    }
    discard(old);
  }

  private void publish() throws IOException {
    try {
      rename(stagedTable(), target);
      storage.create(Storage.name(new Path(target, "_SUCCESS"))).close();
    } catch (IOException | UncheckedIOException e) {
      discard(target);
      throw e;
    }
  }

  private void rename(Path from, Path to) throws IOException {
    if (!fileSystem.rename(from, to)) {
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  /** Leftovers are worth a warning, but must not change how the job ends. */
  private void discard(Path path) {
    try {
      fileSystem.delete(path, true);
    } catch (IOException e) {
      LoggerFactory.getLogger(Output.class).warn("Cannot delete {}: {}", path, e.getMessage());
    }
  }

  @Override
  public void close() {
    discard(staging);
  }
}
