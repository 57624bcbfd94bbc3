package dev.zkspark.table;

/** How a table's binary or text scalars are encoded. It has no bearing on numeric columns. */
public enum ScalarEncoding {
  BE,
  LE,
  MONTGOMERY,
  /** Text of decimal digits, with an optional sign. */
  DECIMAL
}
