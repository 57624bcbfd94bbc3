package dev.zkspark.prepare;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;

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
    InputFile now = InputFile.at(cluster.spark(), lastSeen.path().toString());
    boolean touched = now.length() != lastSeen.length() || now.modified() != lastSeen.modified();
    if (touched && !Digests.ofFile(cluster, now).equals(digest)) {
      throw now.refusal("the file changed while it was being read");
    }
    lastSeen = now;
  }
}
