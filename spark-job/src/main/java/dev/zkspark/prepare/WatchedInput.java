package dev.zkspark.prepare;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.table.files.Storage;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/** An input that must keep its content through a run, which may take days. */
final class WatchedInput {
  private final Cluster cluster;
  private final String digest;
  private InputFile lastSeen;

  WatchedInput(Cluster cluster, InputFile file) {
    this.cluster = cluster;
    this.digest = Digests.ofFile(cluster, file);
    this.lastSeen = file;
  }

  String digest() {
    return digest;
  }

  /** This is quick, unless the file has been touched. */
  void requireUnchanged() {
    FileStatus now =
        Storage.lookUp(cluster.spark(), lastSeen.path().toString(), FileSystem::getFileStatus);
    if (now.getLen() == lastSeen.length() && now.getModificationTime() == lastSeen.modified()) {
      return;
    }
    InputFile touched = InputFile.of(cluster.spark(), now);
    if (!Digests.ofFile(cluster, touched).equals(digest)) {
      throw touched.refusal("the file changed while it was being read");
    }
    lastSeen = touched;
  }
}
