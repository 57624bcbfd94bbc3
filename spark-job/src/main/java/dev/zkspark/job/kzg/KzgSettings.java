package dev.zkspark.job.kzg;

import dev.zkspark.executor.Placement;
import dev.zkspark.protocol.Blobs;
import java.io.Serializable;
import java.util.List;

/**
 * The column that a KZG job reads, and the products that it writes.
 *
 * @param products in the order in which {@link Product} declares them
 */
public record KzgSettings(List<Product> products, String blobColumn) implements Serializable {
  /** Starting a batch costs a GPU about as much time as proving this many blobs. */
  private static final int MOST_BATCH_BLOBS = 256;

  /** The share of the heap for batches. The rest is for Spark, the writers and garbage. */
  private static final double HEAP_SHARE = 0.25;

  boolean wants(Product product) {
    return products.contains(product);
  }

  /** Whether a blob is needed again once the back end has it. */
  boolean keepsBlobs() {
    return wants(Product.BLOB) || wants(Product.BLOB_PROOF) || wants(Product.CELLS);
  }

  boolean multiplies() {
    return !List.of(Product.BLOB, Product.CELLS).containsAll(products);
  }

  /** How many blobs a task on this JVM should work on at once. */
  int batchBlobs(Placement placement, boolean holdingBlobs) {
    long rowBytes = holdingBlobs ? Blobs.BYTES : 0;
    for (Product product : products) {
      // BLOB and the first half of CELLS reuse the blob's own bytes.
      rowBytes += product.rowBytes() - (product.rowBytes() >= Blobs.BYTES ? Blobs.BYTES : 0);
    }
    return (int) Math.max(1, Math.min(MOST_BATCH_BLOBS, batchBytes(placement) / rowBytes));
  }

  /** The heap that one task's batch may take. */
  static long batchBytes(Placement placement) {
    return (long) (HEAP_SHARE * Runtime.getRuntime().maxMemory() / placement.taskSlots());
  }
}
