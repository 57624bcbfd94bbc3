package dev.zkspark.job.convert;

import dev.zkspark.formats.sidecars.Sidecar;
import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Value;
import dev.zkspark.protocol.Blobs;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.bytes.BytesUtils;
import org.jspecify.annotations.Nullable;

/** The columns that may follow {@code name} in a table of sidecars. All are nullable. */
enum SidecarField {
  SLOT,
  BLOB_INDEX,
  BLOB,
  COMMITMENT,
  BLOB_PROOF,
  CELLS,
  CELL_PROOFS;

  ColumnType type() {
    String name = name().toLowerCase(Locale.ROOT);
    return switch (this) {
      case SLOT, BLOB_INDEX -> ColumnType.optionalLong(name);
      case BLOB -> ColumnType.optional(ParquetColumn.binary(name, Blobs.BYTES));
      case COMMITMENT, BLOB_PROOF ->
          ColumnType.optional(ParquetColumn.binary(name, Blobs.POINT_BYTES));
      case CELLS -> ColumnType.sparseList(name, Blobs.CELL_BYTES);
      case CELL_PROOFS -> ColumnType.sparseList(name, Blobs.POINT_BYTES);
    };
  }

  /** The columns for which a sidecar has values. */
  static Set<SidecarField> of(Sidecar sidecar) {
    if (sidecar instanceof Sidecar.Column column) {
      return column.commitments() == null
          ? EnumSet.of(SLOT, BLOB_INDEX, CELLS, CELL_PROOFS)
          : EnumSet.of(SLOT, BLOB_INDEX, COMMITMENT, CELLS, CELL_PROOFS);
    }
    return row((Sidecar.Blob) sidecar).keySet();
  }

  /** A blob's row, without its nulls. */
  static Map<SidecarField, Value> row(Sidecar.Blob blob) {
    Map<SidecarField, Value> row = new EnumMap<>(SidecarField.class);
    SLOT.put(row, blob.slot());
    BLOB_INDEX.put(row, blob.index());
    BLOB.put(row, blob.blob());
    COMMITMENT.put(row, blob.commitment());
    BLOB_PROOF.put(row, blob.proof());
    return row;
  }

  void put(Map<SidecarField, Value> row, @Nullable Long number) {
    put(row, number == null ? null : ByteBuffer.wrap(BytesUtils.longToBytes(number)));
  }

  void put(Map<SidecarField, Value> row, @Nullable ByteBuffer bytes) {
    if (bytes != null) {
      row.put(this, Value.optional(bytes));
    }
  }
}
