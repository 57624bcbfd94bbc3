package dev.zkspark.api;

import dev.zkspark.kzg.CheckedSetup;

/**
 * A trusted setup that has passed its checks, for any number of jobs on one Spark context. Each
 * executor keeps the tables that it builds from it until this is closed, or until another job needs
 * their room. It is safe to share between threads.
 */
public final class KzgSetup implements AutoCloseable {
  final CheckedSetup checked;

  KzgSetup(CheckedSetup checked) {
    this.checked = checked;
  }

  /** Frees the tables. A later job builds them again, and needs another close. */
  @Override
  public void close() {
    checked.close();
  }
}
