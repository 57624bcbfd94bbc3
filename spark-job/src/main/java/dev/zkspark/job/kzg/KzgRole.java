package dev.zkspark.job.kzg;

import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Blobs;
import java.util.Locale;

/**
 * What a column holds, among those that a KZG job reads or writes. It writes them in this order.
 */
public enum KzgRole {
  BLOB(Blobs.BYTES, false),
  COMMITMENT(Blobs.POINT_BYTES, false),
  VERSIONED_HASH(32, false),
  BLOB_PROOF(Blobs.POINT_BYTES, false),
  PROOF(Blobs.POINT_BYTES, false),
  Y(Fr.BYTES, false),
  CELLS(Blobs.CELL_BYTES, true),
  CELL_PROOFS(Blobs.POINT_BYTES, true),
  Z(Fr.BYTES, false),
  REASON(0, false);

  /** The size of a value or, in a list, of an element. */
  final int width;

  /** Whether the value is a list, with an element for each cell. */
  final boolean isList;

  KzgRole(int width, boolean isList) {
    this.width = width;
    this.isList = isList;
  }

  /** The column's name, unless the user gives another. */
  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean isScalar() {
    return this == Y || this == Z;
  }

  int rowBytes() {
    return isList ? Blobs.CELLS * width : width;
  }
}
