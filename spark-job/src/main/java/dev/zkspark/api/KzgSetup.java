package dev.zkspark.api;

import dev.zkspark.job.kzg.CheckedSetup;

/**
 * A trusted setup that has passed its checks, for any number of jobs on one Spark context. Each
 * executor keeps the tables that it builds from it until this is closed, or until another job needs
 * their room. It is safe to share between threads.
 */
public final class KzgSetup implements AutoCloseable {
  private final CheckedSetup checked;
  private volatile boolean closed;

  KzgSetup(CheckedSetup checked) {
    this.checked = checked;
  }

  /** Frees the tables. Closing again does nothing. */
  @Override
  public void close() {
    closed = true;
    checked.close();
  }

  CheckedSetup checked() {
    if (closed) {
      throw new IllegalStateException("the setup has been closed");
    }
    return checked;
  }

  @Override
  public String toString() {
    return "KzgSetup[file=%s]".formatted(checked.file().path());
  }
}
