package dev.zkspark.contract;

import dev.zkspark.compute.Backend;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobBatch;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.Blobs;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** All that is computed of one blob, in hex. */
record BlobResults(
    String commitment, String blobProof, String proof, String y, String cells, String cellProofs) {
  /** A blob, and where to open it. */
  record Input(byte[] blob, Fr z) {}

  static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }

  /** In as few batches as the back end allows. */
  static List<BlobResults> of(Backend backend, BlobTables tables, List<Input> inputs) {
    List<BlobResults> results = new ArrayList<>();
    try (BlobBatch batch = new BlobBatch(backend, tables, inputs.size())) {
      while (results.size() < inputs.size()) {
        int end = Math.min(inputs.size(), results.size() + batch.capacity());
        results.addAll(of(batch, inputs.subList(results.size(), end)));
      }
    }
    return results;
  }

  private static List<BlobResults> of(BlobBatch batch, List<Input> inputs) {
    batch.clear();
    inputs.forEach(input -> batch.add(input.blob()));
    ByteBuffer cellProofs = batch.cellProofs();
    BlobBatch.Openings openings = batch.open(inputs.stream().map(Input::z).toList());
    ByteBuffer commitments = batch.commitments();
    ByteBuffer extensions = batch.extensions();
    ByteBuffer hashed = commitments.duplicate();
    List<Fr> challenges = new ArrayList<>();
    inputs.forEach(input -> challenges.add(Blobs.challenge(input.blob(), next(hashed, 1))));
    ByteBuffer blobProofs = batch.open(challenges).proofs();
    List<BlobResults> results = new ArrayList<>();
    byte[] extension = new byte[Blobs.BYTES];
    for (Input input : inputs) {
      extensions.get(extension);
      results.add(
          new BlobResults(
              hex(next(commitments, 1)),
              hex(next(blobProofs, 1)),
              hex(next(openings.proofs(), 1)),
              hex(openings.values().get(results.size()).toBigEndian()),
              hex(input.blob()) + hex(extension),
              hex(next(cellProofs, Blobs.CELLS))));
    }
    return results;
  }

  private static byte[] next(ByteBuffer points, int count) {
    byte[] bytes = new byte[count * Blobs.POINT_BYTES];
    points.get(bytes);
    return bytes;
  }

  /** Half a megabyte of cells would drown a failure's message. */
  @Override
  public String toString() {
    return List.of(commitment, blobProof, proof, y, cells.hashCode(), cellProofs.hashCode())
        .toString();
  }
}
