package dev.zkspark.table;

/** Writes consecutive rows of index, point and scalar to one part, in bounded memory. */
public final class IndexedWriter implements AutoCloseable {
  /**
   * Appends {@code rows} rows from the start of both arrays, which the caller may then reuse.
   *
   * @param points in the uncompressed Zcash encoding
   * @param scalars big-endian
   */
  public void write(byte[] points, byte[] scalars, int rows) {
    throw new UnsupportedOperationException();
  }

  /** Completes the file. */
  public Part finish() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
