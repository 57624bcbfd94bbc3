package dev.zkspark.compute;

import java.io.Serializable;

/** How a session takes in one column of encoded rows. */
public sealed interface ColumnSpec extends Serializable permits PointSpec, ScalarSpec {
  /** What the rows are. */
  ElementKind kind();

  /** The room for each staged row. */
  int slotBytes();

  /** The size of the widest layout in which a {@link VectorSession} can give the rows back. */
  default int widestRead() {
    return Math.max(kind().bytes(), slotBytes());
  }
}
