package dev.zkspark.job.kzg;

import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Blobs;
import java.util.Locale;

/** A column that a KZG job can write. The output has them in this order. */
public enum Product {
  BLOB(Blobs.BYTES, false),
  COMMITMENT(Blobs.POINT_BYTES, false),
  VERSIONED_HASH(32, false),
  BLOB_PROOF(Blobs.POINT_BYTES, false),
  PROOF(Blobs.POINT_BYTES, false),
  Y(Fr.BYTES, false),
  CELLS(Blobs.CELL_BYTES, true),
  CELL_PROOFS(Blobs.POINT_BYTES, true);

  /** The size of a value or, in a list, of an element. */
  final int width;

  /** Whether the value is a list, with an element for each cell. */
  final boolean isList;

  Product(int width, boolean isList) {
    this.width = width;
    this.isList = isList;
  }

  /** The name of this product's column. */
  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }

  int rowBytes() {
    return isList ? Blobs.CELLS * width : width;
  }
}
