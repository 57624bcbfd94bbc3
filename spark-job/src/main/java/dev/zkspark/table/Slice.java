package dev.zkspark.table;

/** One range of a table's rows, as a task receives it. Nothing is read until it is opened. */
public interface Slice {
  /** The range that was asked for. */
  RowRange range();

  /** Starts to read. It may be called once, by the task that received the slice. */
  RowCursor open();
}
