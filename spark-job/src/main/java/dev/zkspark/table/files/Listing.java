package dev.zkspark.table.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/**
 * The data files at a path.
 *
 * @param roots the file or folder that the path names, or those that it matches as a glob
 * @param files in name order
 */
public record Listing(List<Path> roots, List<Entry> files) {
  private static final Pattern GLOB = Pattern.compile("[*?\\[{\\\\]");

  /**
   * One data file.
   *
   * @param relative its path below the table's folder, or below the fixed start of the glob
   */
  public record Entry(Path path, String relative, long length) {}

  /** A path that exists is taken as it stands, even if it has a glob's characters. */
  public static Listing of(FileSystem fileSystem, Path qualified) throws IOException {
    Path base = qualified;
    List<FileStatus> roots;
    if (fileSystem.exists(qualified)) {
      roots = List.of(fileSystem.getFileStatus(qualified));
      base = roots.get(0).isDirectory() ? qualified : qualified.getParent();
    } else {
      while (isGlob(base) && !fileSystem.exists(base)) {
        base = base.getParent();
      }
      roots = matches(fileSystem, qualified, base);
    }
    Map<Path, Entry> files = new HashMap<>();
    for (FileStatus root : roots) {
      collect(fileSystem, root, base, files);
    }
    Comparator<Entry> order = Comparator.comparing(Entry::relative, FileNames::compare);
    return new Listing(
        roots.stream().map(FileStatus::getPath).toList(),
        files.values().stream().sorted(order.thenComparing(Entry::relative)).toList());
  }

  /** What {@code glob} matches, its start {@code base} being taken as it stands. */
  private static List<FileStatus> matches(FileSystem fileSystem, Path glob, Path base)
      throws IOException {
    String pattern = quote(base) + pathOf(glob).substring(pathOf(base).length());
    requireWellFormed(pattern);
    FileStatus[] matches =
        fileSystem.globStatus(
            new Path(glob.toUri().getScheme(), glob.toUri().getAuthority(), pattern));
    return matches == null
        ? List.of()
        : Stream.of(matches).filter(match -> !isHiddenMatch(match.getPath(), glob, base)).toList();
  }

  /** Hadoop would report a malformed glob just as it does a failure of the storage. */
  private static void requireWellFormed(String pattern) {
    try {
      new GlobFilter(pattern);
    } catch (IOException e) {
      throw new IllegalArgumentException("it does not exist, and is no well-formed glob", e);
    }
  }

  private static void collect(
      FileSystem fileSystem, FileStatus status, Path base, Map<Path, Entry> files)
      throws IOException {
    Path path = status.getPath();
    if (!status.isDirectory()) {
      files.put(path, new Entry(path, relative(path, base), status.getLen()));
      return;
    }
    for (FileStatus child : children(fileSystem, path)) {
      collect(fileSystem, child, base, files);
    }
  }

  private static List<FileStatus> children(FileSystem fileSystem, Path folder) throws IOException {
    if (!Storage.isLocal(folder)) {
      return List.of(fileSystem.listStatus(folder, child -> !isHidden(child.getName())));
    }
    // Hadoop's own listing passes over a broken link, whose rows would go missing unnoticed.
    List<FileStatus> children = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> entries =
        Files.newDirectoryStream(Paths.get(Storage.name(folder)))) {
      for (java.nio.file.Path entry : entries) {
        if (!isHidden(entry.toFile().getName())) {
          children.add(fileSystem.getFileStatus(new Path("file", null, entry.toString())));
        }
      }
    }
    return children;
  }

  /** Whether a wildcard has matched a hidden name, which the pattern did not itself spell out. */
  private static boolean isHiddenMatch(Path match, Path pattern, Path base) {
    Path part = pattern;
    for (Path path = match; path.depth() > base.depth(); path = path.getParent()) {
      if (isHidden(path.getName()) && !isHidden(part.getName())) {
        return true;
      }
      part = part.isRoot() ? part : part.getParent();
    }
    return false;
  }

  static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  private static boolean isGlob(Path path) {
    return GLOB.matcher(pathOf(path)).find();
  }

  private static String quote(Path literal) {
    return GLOB.matcher(pathOf(literal)).replaceAll("\\\\$0");
  }

  private static String relative(Path path, Path base) {
    return pathOf(path).substring(pathOf(base).length() + 1);
  }

  /** Without a final slash, so that the root's is empty. */
  private static String pathOf(Path path) {
    return path.isRoot() ? "" : path.toUri().getPath();
  }
}
