package dev.zkspark.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The data files at a path.
 *
 * @param roots the file or folder that the path names, or those that it matches as a glob
 * @param files in name order
 */
record Listing(List<Path> roots, List<Entry> files) {
  private static final Pattern GLOB = Pattern.compile("[*?\\[{\\\\]");

  /**
   * One data file.
   *
   * @param relative its path below the table's folder, or below the fixed start of the glob
   */
  record Entry(Path path, String relative, long length) {}

  /** A path that exists is taken as it stands, even if it has a glob's characters. */
  static Listing of(FileSystem fileSystem, Path qualified) throws IOException {
    List<FileStatus> roots = new ArrayList<>();
    Path base = qualified;
    if (fileSystem.exists(qualified)) {
      roots.add(fileSystem.getFileStatus(qualified));
      base = roots.get(0).isDirectory() ? qualified : qualified.getParent();
    } else {
      while (!base.isRoot() && isGlob(base) && !fileSystem.exists(base)) {
        base = base.getParent();
      }
      String pattern = quote(base) + qualified.toUri().getPath().substring(pathOf(base).length());
      FileStatus[] matches =
          fileSystem.globStatus(
              new Path(qualified.toUri().getScheme(), qualified.toUri().getAuthority(), pattern));
      for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
        if (!isHiddenMatch(match.getPath(), qualified, base)) {
          roots.add(match);
        }
      }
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

  private static void collect(
      FileSystem fileSystem, FileStatus status, Path base, Map<Path, Entry> files)
      throws IOException {
    Path path = status.getPath();
    if (!status.isDirectory()) {
      files.put(path, new Entry(path, relative(path, base), status.getLen()));
      return;
    }
    for (FileStatus child : fileSystem.listStatus(path)) {
      if (!isHidden(child.getPath().getName())) {
        collect(fileSystem, child, base, files);
      }
    }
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

  private static boolean isHidden(String name) {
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
