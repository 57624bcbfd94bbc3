package dev.zkspark.table;

/** Writes rows of key and point to one part, in bounded memory. */
public final class KeyedWriter implements AutoCloseable {
  /** Appends one row, whose point is in the uncompressed Zcash encoding. */
  public void write(Key key, byte[] point) {
    throw new UnsupportedOperationException();
  }

  /** Completes the file. */
  public Part finish() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
