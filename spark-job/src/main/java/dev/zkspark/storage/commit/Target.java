package dev.zkspark.storage.commit;

import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.storage.LocalFiles;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.StorageErrors;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The path where an output is to be written.
 *
 * @param option the name that messages give it, such as --out
 * @param given qualified, but otherwise as the user wrote it
 * @param path the same place, without symbolic links
 */
public record Target(String option, FileSystem files, Path given, Path path, boolean overwrite) {
  private static final String PREFIX = ".zkspark-";
  private static final String LOCK = PREFIX + "lock";

  /** Names that are no part of an output: locks, work in progress, and ext4's lost+found. */
  private static final Pattern NO_CONTENT =
      Pattern.compile("\\.zkspark-(blocks|lock|(lock-)?[\\p{XDigit}-]{36})|lost\\+found");

  /** Resolves the path or URI that a user gave. */
  public static Target of(Configuration hadoop, String option, String uri, boolean overwrite)
      throws IOException {
    Path parsed = Locations.parse(uri);
    FileSystem files = Locations.fileSystem(hadoop, parsed);
    Path given = files.makeQualified(parsed);
    // /dev/stdout may be a link to no path at all.
    Path path = Locations.isStream(given) ? given : LocalFiles.withoutLinks(given);
    return new Target(option, files, given, path, overwrite);
  }

  /** Turns a failure to prepare the output into a refusal, or an I/O error if a retry may help. */
  public static RuntimeException unwritable(String option, String uri, Exception failure) {
    if (failure instanceof IOException other && !StorageErrors.isRefusal(failure)) {
      return new UncheckedIOException(other);
    }
    return new OutputRefusedException(
        option + " " + uri + " cannot be written: " + StorageErrors.describe(failure));
  }

  /** The path as messages give it. */
  public String name() {
    return Storage.name(given);
  }

  /** Whether the target exists as a folder now. */
  public boolean isFolder() throws IOException {
    return FileSteps.isFolder(files, path);
  }

  /** Whether a volume is mounted at the target. */
  public boolean isMountPoint() throws IOException {
    return Mounts.read().isMountPoint(path);
  }

  /** Refuses a file system's root, a pipe or a device, which no output may replace. */
  public void requireOrdinary() {
    if (path.isRoot()) {
      throw refusal("is the root of a file system");
    }
    if (Locations.isStream(path)) {
      throw refusal("is a pipe or a device; name a path that can be replaced");
    }
  }

  /** Refuses a mounted file, and without overwrite any existing target but an empty volume. */
  public void requireReplaceable() throws IOException {
    if (!files.exists(path)) {
      return;
    }
    if (!isMountPoint()) {
      requireOverwrite();
    } else if (!isFolder()) {
      throw refusal("is mounted on its own, and so cannot be replaced; mount its folder");
    } else if (Stream.of(files.listStatus(path))
        .anyMatch(entry -> isContent(entry.getPath().getName()))) {
      requireOverwrite();
    }
  }

  /** A file never replaces a folder. */
  public void requireFile() throws IOException {
    if (isFolder()) {
      throw refusal("is a folder; name a file");
    }
  }

  /**
   * Makes a uniquely named hidden folder from which a rename can reach the target: inside the
   * target if that is a folder, and otherwise beside it.
   */
  public Path makeHiddenFolder() throws IOException {
    return makeHiddenFolderIn(isFolder() ? path : path.getParent());
  }

  /** Makes a hidden folder for {@link Overlaps}, but no parents, which might lie in an input. */
  Path makeProbe() throws IOException {
    Path holder = isFolder() ? path : path.getParent();
    // An object store needs no folders, and may forbid writing higher up.
    while (!Locations.isObjectStore(files, holder) && !holder.isRoot() && !files.exists(holder)) {
      holder = holder.getParent();
    }
    return makeHiddenFolderIn(holder);
  }

  private Path makeHiddenFolderIn(Path holder) throws IOException {
    Path folder = new Path(holder, PREFIX + UUID.randomUUID());
    try {
      FileSteps.makeFolder(files, folder);
    } catch (IOException e) {
      // The folder may exist all the same, if only the wait for the file system's answer failed.
      FileSteps.discard(files, folder);
      throw e;
    }
    return folder;
  }

  /** Refuses unless overwriting is allowed. Called once there is something to replace. */
  void requireOverwrite() {
    if (!overwrite) {
      throw refusal("exists; use --overwrite to replace it");
    }
  }

  /** Whether an entry of the folder belongs to the output that is there. */
  static boolean isContent(String name) {
    return !NO_CONTENT.matcher(name).matches();
  }

  /** The lock folder that guards the entries of a target folder. */
  Path lockInside() {
    return new Path(path, LOCK);
  }

  /** The lock folder that guards the target's name, which is hashed since it may be too long. */
  Path lockBeside() {
    byte[] name = path.getName().getBytes(StandardCharsets.UTF_8);
    return new Path(path.getParent(), LOCK + "-" + UUID.nameUUIDFromBytes(name));
  }

  /**
   * Keeps other jobs from claiming the target, until the result is closed.
   *
   * @throws OutputRefusedException if a job that is still alive has claimed it
   */
  public Closeable claim() throws IOException {
    return Lock.take(files, lockBeside(), Lock.LEASE, Lock.LEASE.plusSeconds(5))
        .orElseThrow(() -> refusal("is in use by another job"));
  }

  /** The error that refuses this target for {@code cause}. */
  public OutputRefusedException refusal(String cause) {
    return new OutputRefusedException(option + " " + name() + " " + cause);
  }
}
