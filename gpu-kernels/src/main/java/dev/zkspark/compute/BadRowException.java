package dev.zkspark.compute;

/** A session was given a row that is no valid point or scalar. */
public final class BadRowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long row;
  private final Fault fault;

  /** Blames the row that was submitted after {@code row} others. */
  public BadRowException(long row, Fault fault) {
    super("row " + row + ": " + fault.description());
    this.row = row;
    this.fault = fault;
  }

  /** The number of rows submitted before the bad one. */
  public long row() {
    return row;
  }

  /** What is wrong with the row. */
  public Fault fault() {
    return fault;
  }
}
