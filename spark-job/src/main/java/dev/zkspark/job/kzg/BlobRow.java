package dev.zkspark.job.kzg;

import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobRecovery;
import dev.zkspark.protocol.Blobs;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The values that a job has read from one row, and what it has made of them so far. */
final class BlobRow {
  /** The cells that the row has, by their indexes. */
  final SortedMap<Integer, byte[]> cells = new TreeMap<>();

  /** The cells that the row has proofs of. */
  final BitSet provedCells = new BitSet();

  /**
   * The other values, whose scalars are below r. The cell proofs that the row has lie end to end,
   * and every other value has its role's size.
   */
  final Map<KzgRole, byte[]> values = new EnumMap<>(KzgRole.class);

  /** As {@link Prover#finish} gives them. */
  List<List<ByteBuffer>> products = List.of();

  /** Whether its blob comes from just 64 cells, with nothing that could show one to be damaged. */
  boolean isUnchecked;

  private @Nullable Rejection rejection;

  /**
   * Why a row is bad.
   *
   * @param wellFormed whether the value is well formed, but has failed a check
   */
  record Rejection(KzgRole role, String symptom, boolean wellFormed) {}

  byte[] bytes(KzgRole role) {
    return Objects.requireNonNull(values.get(role));
  }

  Fr scalar(KzgRole role) {
    return Blobs.CURVE.scalars().fromBigEndianReduced(bytes(role));
  }

  boolean has(KzgRole role) {
    return values.containsKey(role);
  }

  boolean hasCellsToRecoverFrom() {
    return cells.size() >= BlobRecovery.FEWEST_CELLS;
  }

  boolean isGood() {
    return rejection == null;
  }

  @Nullable Rejection rejection() {
    return rejection;
  }

  /** Makes the row bad for a value that is malformed or missing. */
  void refuse(KzgRole role, String symptom) {
    rejection = new Rejection(role, symptom, false);
  }

  /** Makes the row bad for a value that fails a check. */
  void fail(KzgRole role, String symptom) {
    rejection = new Rejection(role, symptom, true);
  }
}
