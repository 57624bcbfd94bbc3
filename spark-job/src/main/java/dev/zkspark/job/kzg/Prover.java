package dev.zkspark.job.kzg;

import dev.zkspark.compute.Backend;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobBatch;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.Blobs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes only the products that the settings ask for, one batch of blobs at a time. */
final class Prover implements AutoCloseable {
  private final KzgSettings settings;
  private final BlobBatch batch;
  private final List<byte[]> blobs = new ArrayList<>();
  private final List<BlobRow> rows = new ArrayList<>();
  private @Nullable ByteBuffer commitments;
  private BlobBatch.@Nullable Openings openings;

  /** One product's values for all the blobs of a batch. */
  private interface Column {
    List<ByteBuffer> of(int blob);
  }

  Prover(Backend backend, BlobTables tables, KzgSettings settings, int batchBlobs) {
    this.settings = settings;
    this.batch = new BlobBatch(backend, tables, batchBlobs);
  }

  int capacity() {
    return batch.capacity();
  }

  /** Takes the blob away from a row, so that it stays on the heap only if a product needs it. */
  void add(BlobRow row) {
    byte[] blob = Objects.requireNonNull(row.values.remove(KzgRole.BLOB));
    batch.add(blob);
    rows.add(row);
    if (settings.keepsBlobs()) {
      blobs.add(blob);
    }
  }

  /**
   * Gives each row its products, and clears the batch for the next rows. A product is consecutive
   * buffers, of which only a list can have more than one.
   */
  void finish() {
    if (rows.isEmpty()) {
      return;
    }
    List<Column> columns = settings.products().stream().map(this::compute).toList();
    for (int i = 0; i < rows.size(); i++) {
      int blob = i;
      rows.get(blob).products = columns.stream().map(column -> column.of(blob)).toList();
    }
    batch.clear();
    blobs.clear();
    rows.clear();
    commitments = null;
    openings = null;
  }

  private Column compute(KzgRole product) {
    return switch (product) {
      case BLOB -> each(blobs);
      case COMMITMENT -> cut(commitments(), product);
      case VERSIONED_HASH -> each(forAll(blob -> Blobs.versionedHash(commitment(blob))));
      case BLOB_PROOF -> {
        List<Fr> challenges = forAll(blob -> Blobs.challenge(blobs.get(blob), commitment(blob)));
        yield cut(batch.open(challenges).proofs(), product);
      }
      case PROOF -> cut(openings().proofs(), product);
      case Y -> each(openings().values().stream().map(Fr::toBigEndian).toList());
      case CELLS -> {
        Column first = each(blobs);
        Column second = cut(batch.extensions(), KzgRole.BLOB);
        yield blob -> List.of(first.of(blob).get(0), second.of(blob).get(0));
      }
      case CELL_PROOFS -> cut(batch.cellProofs(), product);
      case Z, REASON -> throw new IllegalArgumentException(product + " is not computed");
    };
  }

  private ByteBuffer commitments() {
    if (commitments == null) {
      commitments = batch.commitments();
    }
    return commitments;
  }

  private byte[] commitment(int blob) {
    byte[] commitment = new byte[Blobs.POINT_BYTES];
    commitments().get(blob * commitment.length, commitment);
    return commitment;
  }

  private BlobBatch.Openings openings() {
    if (openings == null) {
      openings = batch.open(forAll(blob -> rows.get(blob).scalar(KzgRole.Z)));
    }
    return openings;
  }

  private <T> List<T> forAll(IntFunction<T> value) {
    return IntStream.range(0, batch.size()).mapToObj(value).toList();
  }

  private static Column each(List<byte[]> values) {
    List<byte[]> kept = List.copyOf(values);
    return blob -> List.of(ByteBuffer.wrap(kept.get(blob)));
  }

  private static Column cut(ByteBuffer all, KzgRole product) {
    return blob -> List.of(all.slice(blob * product.rowBytes(), product.rowBytes()));
  }

  @Override
  public void close() {
    batch.close();
  }
}
