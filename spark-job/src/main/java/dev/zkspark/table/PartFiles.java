package dev.zkspark.table;

import dev.zkspark.curve.Group;
import java.io.Serializable;

/** Starts the files of an {@link Output}. Every call, and so every attempt, gets its own file. */
public final class PartFiles implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Starts part {@code number}, with columns index, point and scalar. */
  public IndexedWriter indexed(int number, Group group, long firstIndex) {
    throw new UnsupportedOperationException();
  }

  /**
   * Starts part {@code number}, with the key column and point.
   *
   * @throws OutputRefusedException if the key column is itself called point
   */
  public KeyedWriter keyed(int number, Group group, KeyColumn key) {
    throw new UnsupportedOperationException();
  }
}
