package dev.zkspark.table.files;

import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** Lists a folder on any machine. It keeps nothing but names, so a folder may have millions. */
public final class Folders {
  private Folders() {}

  /** The names that are not hidden, in name order. Those of folders end in a slash. */
  public static List<String> list(Storage storage, String folder) {
    try {
      Broadcast<SerializableConfiguration> hadoop = storage.hadoop();
      List<String> names =
          hadoop == null ? listLocal(Paths.get(folder)) : list(hadoop.value().value(), folder);
      names.sort(FileNames::compare);
      return names;
    } catch (NoSuchFileException | FileNotFoundException | AccessDeniedException e) {
      throw new BadInputException(
          BadInput.inFile(folder, "the folder is missing or may not be read on this machine"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> list(Configuration hadoop, String folder) throws IOException {
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(folder);
    List<String> names = new ArrayList<>();
    RemoteIterator<FileStatus> entries = path.getFileSystem(hadoop).listStatusIterator(path);
    while (entries.hasNext()) {
      FileStatus entry = entries.next();
      String name = entry.getPath().getName();
      if (!Listing.isHidden(name)) {
        names.add(entry.isDirectory() ? name + "/" : name);
      }
    }
    return names;
  }

  private static List<String> listLocal(Path folder) throws IOException {
    requireNoLoop(folder);
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (!Listing.isHidden(name)) {
          names.add(Files.isDirectory(entry) ? name + "/" : name);
        }
      }
    }
    return names;
  }

  /** A search would find every file again and again, until the system gave up on the path. */
  private static void requireNoLoop(Path folder) throws IOException {
    if (!Files.isSymbolicLink(folder)) {
      return;
    }
    for (Path above = folder.getParent(); above != null; above = above.getParent()) {
      if (Files.isSameFile(above, folder)) {
        throw new BadInputException(
            BadInput.inFile(folder.toString(), "this link leads to a folder that holds it"));
      }
    }
  }
}
