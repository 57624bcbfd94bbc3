package dev.zkspark.job.kzg;

import dev.zkspark.executor.Placement;
import dev.zkspark.protocol.Blobs;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a KZG job reads, verifies and writes.
 *
 * @param products the columns to compute, in the order in which {@link KzgRole} declares them
 * @param verified the stored columns to check
 * @param names for the columns that do not have their usual name
 * @param blobColumn another name for the blobs that are read, but not for those written
 */
public record KzgSettings(
    List<KzgRole> products,
    List<KzgRole> verified,
    boolean fromCells,
    Map<KzgRole, String> names,
    @Nullable String blobColumn)
    implements Serializable {
  /** Starting a batch costs a GPU about as much time as proving this many blobs. */
  private static final int MOST_BATCH_BLOBS = 256;

  /** The share of the heap for batches. The rest is for Spark, the writers and garbage. */
  private static final double HEAP_SHARE = 0.25;

  boolean wants(KzgRole product) {
    return products.contains(product);
  }

  boolean verifies(KzgRole role) {
    return verified.contains(role);
  }

  boolean verifiesProofs() {
    return Stream.of(KzgRole.BLOB_PROOF, KzgRole.PROOF, KzgRole.CELL_PROOFS)
        .anyMatch(this::verifies);
  }

  /** Whether a row that looks valid can still turn out to be bad. */
  boolean audits() {
    return fromCells || !verified.isEmpty();
  }

  /** An opening is verified without its blob, and so are the proofs of stored cells. */
  boolean needsBlobs() {
    return !products.isEmpty()
        || verified.stream()
            .anyMatch(role -> role != KzgRole.PROOF && !(fromCells && role == KzgRole.CELL_PROOFS));
  }

  boolean recovers() {
    return fromCells && needsBlobs();
  }

  /** The name of a column that the job writes. */
  public String outputName(KzgRole role) {
    return names.getOrDefault(role, role.column());
  }

  String inputName(KzgRole role) {
    return role == KzgRole.BLOB && blobColumn != null ? blobColumn : outputName(role);
  }

  /** Whether a blob is needed again once the back end has it. */
  boolean keepsBlobs() {
    return wants(KzgRole.BLOB) || wants(KzgRole.BLOB_PROOF) || wants(KzgRole.CELLS);
  }

  /** Whether the job may compute MSMs of single blobs. */
  boolean multiplies() {
    return audits() || !List.of(KzgRole.BLOB, KzgRole.CELLS).containsAll(products);
  }

  /** The heap that a row takes besides its stored columns. */
  long rowBytes(boolean holdingBlobs) {
    long bytes = holdingBlobs ? Blobs.BYTES : 0;
    for (KzgRole product : products) {
      // BLOB and the first half of CELLS reuse the blob's own bytes.
      bytes += product.rowBytes() - (product.rowBytes() >= Blobs.BYTES ? Blobs.BYTES : 0);
    }
    return bytes;
  }

  /** How many blobs a task on this JVM should work on at once. */
  int batchBlobs(Placement placement, boolean holdingBlobs) {
    long fitting = batchBytes(placement) / Math.max(1, rowBytes(holdingBlobs));
    return (int) Math.max(1, Math.min(MOST_BATCH_BLOBS, fitting));
  }

  /** The heap that one task's batch may take, with its rows' stored columns. */
  static long batchBytes(Placement placement) {
    return (long) (HEAP_SHARE * Runtime.getRuntime().maxMemory() / placement.taskSlots());
  }
}
