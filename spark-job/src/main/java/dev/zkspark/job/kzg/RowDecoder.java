package dev.zkspark.job.kzg;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.field.Fr;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Values;
import dev.zkspark.protocol.BlobRecovery;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.table.Columns;
import dev.zkspark.table.ScalarEncoding;
import dev.zkspark.table.values.BadValueException;
import dev.zkspark.table.values.ByteStrings;
import dev.zkspark.table.values.ScalarStager;
import dev.zkspark.table.values.StoredColumn;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a row's values, and makes the checks that need no back end. Not thread-safe. */
final class RowDecoder {
  /** Cells and the commitment come first, since they decide which other values a row needs. */
  private static final List<KzgRole> ORDER =
      List.of(
          KzgRole.CELLS,
          KzgRole.COMMITMENT,
          KzgRole.BLOB,
          KzgRole.Z,
          KzgRole.VERSIONED_HASH,
          KzgRole.BLOB_PROOF,
          KzgRole.PROOF,
          KzgRole.Y,
          KzgRole.CELL_PROOFS);

  private final BlobColumns columns;
  private final KzgSettings settings;
  private final ByteStrings byteStrings = new ByteStrings();
  private final ScalarStager scalars =
      new ScalarStager(new Columns.Scalars("z", Blobs.CURVE, ScalarEncoding.BE, false));

  RowDecoder(BlobColumns columns, KzgSettings settings) {
    this.columns = columns;
    this.settings = settings;
  }

  /**
   * The row, which may be bad.
   *
   * @param stored gives a column's value or a list's elements, as Parquet stores them; nothing for
   *     a null
   */
  BlobRow decode(IntFunction<List<byte @Nullable []>> stored) {
    BlobRow row = new BlobRow();
    for (KzgRole role : ORDER) {
      Integer column = columns.read().get(role);
      if (column != null && row.isGood()) {
        try {
          read(row, role, stored.apply(column));
        } catch (BadValueException e) {
          row.refuse(role, String.valueOf(e.getMessage()));
        }
      }
    }
    if (row.isGood() && settings.fromCells()) {
      requireEnoughCells(row);
    }
    if (row.isGood() && settings.fromCells() && settings.verifies(KzgRole.CELL_PROOFS)) {
      requireProofOfEachCell(row);
    }
    return row;
  }

  private void read(BlobRow row, KzgRole role, List<byte @Nullable []> stored) {
    if (stored.isEmpty()) {
      if (!mayBeNull(row, role)) {
        throw new BadValueException(
            role.isList ? "the list is null or empty" : "the value is null", null);
      }
    } else if (role == KzgRole.CELLS) {
      readList(role, stored, (cell, index) -> row.cells.put(index, cell));
    } else if (role == KzgRole.CELL_PROOFS) {
      readCellProofs(row, stored);
    } else if (!isSuperseded(row, role)) {
      row.values.put(role, value(role, Objects.requireNonNull(stored.get(0))));
    }
  }

  /**
   * A stored blob may be damaged if the job replaces it, from cells that a commitment vouches for.
   */
  private boolean isSuperseded(BlobRow row, KzgRole role) {
    return role == KzgRole.BLOB
        && settings.fromCells()
        && row.hasCellsToRecoverFrom()
        && row.has(KzgRole.COMMITMENT)
        && !settings.products().isEmpty()
        && !settings.verifies(role);
  }

  /**
   * Among rows of cells, an archive has rows with a blob. Each kind has its own kind of proof, and
   * may lack the other kind if its own is verified.
   */
  private boolean mayBeNull(BlobRow row, KzgRole role) {
    return settings.fromCells()
        && switch (role) {
          case BLOB, CELLS, CELL_PROOFS -> true;
          case BLOB_PROOF -> !row.cells.isEmpty() && settings.verifies(KzgRole.CELL_PROOFS);
          case COMMITMENT -> !settings.verifies(role) && !settings.verifiesProofs();
          default -> false;
        };
  }

  private void readCellProofs(BlobRow row, List<byte @Nullable []> stored) {
    ByteBuffer proofs = ByteBuffer.allocate(Blobs.CELLS * Blobs.POINT_BYTES);
    readList(
        KzgRole.CELL_PROOFS,
        stored,
        (proof, cell) -> {
          proofs.put(proof);
          row.provedCells.set(cell);
        });
    if (proofs.position() > 0) {
      row.values.put(KzgRole.CELL_PROOFS, Arrays.copyOf(proofs.array(), proofs.position()));
    }
  }

  private void readList(KzgRole role, List<byte @Nullable []> stored, ObjIntConsumer<byte[]> sink) {
    if (stored.size() != Blobs.CELLS) {
      throw new BadValueException(
          "the list has %s elements, not %s".formatted(stored.size(), Blobs.CELLS), null);
    }
    for (int cell = 0; cell < Blobs.CELLS; cell++) {
      byte[] element = stored.get(cell);
      try {
        if (element != null) {
          sink.accept(value(role, element), cell);
        } else if (!settings.fromCells()) {
          throw new BadValueException("the value is null", null);
        }
      } catch (BadValueException e) {
        throw new BadValueException(Audit.place(role, cell) + e.getMessage(), null);
      }
    }
  }

  private byte[] value(KzgRole role, byte[] stored) {
    ParquetColumn column = columns.of(role).values();
    byte[] bytes =
        role.isScalar() ? scalar(column, stored) : byteStrings.decode(column, stored, role.width);
    if (role.isScalar() || role == KzgRole.BLOB || role == KzgRole.CELLS) {
      OptionalInt element = Blobs.firstOutOfRange(bytes);
      if (element.isPresent()) {
        throw new BadValueException(
            role.isScalar()
                ? Fault.SCALAR_OUT_OF_RANGE.description()
                : "element " + element.getAsInt() + " is not below the group order r",
            null);
      }
    }
    return bytes;
  }

  private byte[] scalar(ParquetColumn column, byte[] stored) {
    EncodedColumn<ScalarLayout> one = EncodedColumn.onHeap(1, Fr.BYTES);
    scalars.decode(
        new StoredColumn(column, List.of(), null, false), Values.repeating(stored), 1, one);
    return one.slots().array();
  }

  private void requireEnoughCells(BlobRow row) {
    boolean hasBlob = row.has(KzgRole.BLOB);
    if (!hasBlob && (settings.needsBlobs() ? !row.hasCellsToRecoverFrom() : row.cells.isEmpty())) {
      row.refuse(
          KzgRole.CELLS,
          row.cells.isEmpty()
              ? "the row has no cells and no blob"
              : "the row has %s cells, but recovering its blob takes %s"
                  .formatted(row.cells.size(), BlobRecovery.FEWEST_CELLS));
      return;
    }
    row.isUnchecked =
        settings.recovers()
            && row.cells.size() == BlobRecovery.FEWEST_CELLS
            && !hasBlob
            && !row.has(KzgRole.COMMITMENT)
            && !row.has(KzgRole.VERSIONED_HASH);
    if (row.isUnchecked && settings.verifies(KzgRole.CELLS)) {
      row.refuse(
          KzgRole.CELLS,
          "any 64 cells agree, and the row has no blob or commitment to check them by");
    }
  }

  /** A row without cells has the proofs of all its blob's cells, or else a blob proof. */
  private void requireProofOfEachCell(BlobRow row) {
    if (row.cells.isEmpty() && row.provedCells.isEmpty()) {
      if (!settings.verifies(KzgRole.BLOB_PROOF)) {
        row.refuse(
            KzgRole.CELL_PROOFS, "the row has none; if it has a blob_proof, verify that too");
      }
      return;
    }
    for (int cell = 0; cell < Blobs.CELLS; cell++) {
      boolean present = row.cells.isEmpty() || row.cells.containsKey(cell);
      if (present != row.provedCells.get(cell)) {
        row.refuse(
            KzgRole.CELL_PROOFS,
            (present ? "cell %s has no proof" : "proof %s has no cell").formatted(cell));
        return;
      }
    }
  }
}
