package dev.zkspark.job.kzg;

import dev.zkspark.compute.Backend;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobBatch;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.Blobs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes only the products that the settings ask for, one batch of blobs at a time. */
final class Prover implements AutoCloseable {
  private final KzgSettings settings;
  private final BlobBatch batch;
  private final List<byte[]> blobs = new ArrayList<>();
  private final List<Fr> points = new ArrayList<>();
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

  void add(Blob blob) {
    batch.add(blob.bytes());
    if (settings.keepsBlobs()) {
      blobs.add(blob.bytes());
    }
    if (blob.z() != null) {
      points.add(blob.z());
    }
  }

  /**
   * Gives each blob's products, and clears the batch for the next blobs. A product is consecutive
   * buffers, of which only a list can have more than one.
   */
  List<List<List<ByteBuffer>>> finish() {
    List<Column> columns = settings.products().stream().map(this::compute).toList();
    List<List<List<ByteBuffer>>> products =
        forAll(blob -> columns.stream().map(column -> column.of(blob)).toList());
    batch.clear();
    blobs.clear();
    points.clear();
    commitments = null;
    openings = null;
    return products;
  }

  private Column compute(Product product) {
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
        Column second = cut(batch.extensions(), Product.BLOB);
        yield blob -> List.of(first.of(blob).get(0), second.of(blob).get(0));
      }
      case CELL_PROOFS -> cut(batch.cellProofs(), product);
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
      openings = batch.open(points);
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

  private static Column cut(ByteBuffer all, Product product) {
    return blob -> List.of(all.slice(blob * product.rowBytes(), product.rowBytes()));
  }

  @Override
  public void close() {
    batch.close();
  }
}
