package dev.zkspark.compute;

/**
 * Scalars that stay in a back end's memory, for its sessions to pass to each other: see {@link
 * ScalarVector#copyTo}. They have no defined value until they are written. Sessions may use
 * different ranges at once.
 */
public interface Stash extends AutoCloseable {
  /** The number of scalars. */
  int size();

  /** Frees the scalars, once no session uses them. */
  @Override
  void close();
}
